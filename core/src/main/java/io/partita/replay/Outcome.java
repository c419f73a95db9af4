package io.partita.replay;

/** What a step tells the state machine to do next. The ASL's Choice states name these. */
public enum Outcome {
    /** Call me again after a pause. */
    WAIT,
    /** Call me again at once: there is more work than fits one invocation. */
    MORE,
    READ_SEED,
    READ_FILES,
    CTAS,
    DIAGNOSE,
    SHADOW,
    SPILL,
    PLAN_BATCHES,
    INSERT_BATCHES,
    PREPARE,
    TEST,
    SWAP_PARTITIONS,
    CREATE_PARTITIONS,
    /** The publish cannot be finished: undo it. */
    ABORT,
    /** Back to render-model, which sees what is left to finish or undo before this run's own work. */
    RENDER,
    POST_HOOKS,
    MAINTAIN,
    DONE,
    FAILED
}
