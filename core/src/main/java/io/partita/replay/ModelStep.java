package io.partita.replay;

/**
 * One Lambda's work in a model execution. A step is replayed from its start after every pause and every retry, so
 * all that it does must be safe to do again.
 */
public interface ModelStep {
    /** Does the work, or throws {@link Suspended} to be called again after a pause. */
    Outcome run(StepContext context);
}
