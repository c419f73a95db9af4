package io.partita.table;

import io.partita.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A step's result: which step follows, with what it is handed. Each inner interface lists the ways on from one step.
 */
public sealed interface Next {
    /** After render-model. */
    sealed interface Begun extends Next {}

    /** The ways to start writing rows. */
    sealed interface Stage extends Begun, WithJob {}

    sealed interface AfterCtas extends Next {}

    sealed interface AfterSpill extends Next {}

    sealed interface AfterBatchPlan extends Next {}

    sealed interface Prepared extends Next {}

    sealed interface Tested extends Next {}

    /** After either of the two publishing steps. */
    sealed interface Publishing extends Next {}

    sealed interface Maintained extends Next {}

    sealed interface Finished extends Next {}

    sealed interface WithJob extends Next {
        Job job();
    }

    record ReadSeed(Job job) implements Begun, WithJob {}

    record ReadFiles(Job job, int shares) implements Begun, WithJob {}

    record WriteBigQuery() implements Begun {}

    record Ctas(Job job) implements Stage, AfterCtas, AfterBatchPlan {}

    record Diagnose() implements AfterCtas {}

    /** The source is null unless the new rows have been written already. */
    record PrepareShadow(Job job, @Nullable StagedSource source) implements Stage, AfterCtas {}

    record Spill(Job job) implements Stage, AfterSpill {}

    record PlanBatches(StagedSource source) implements AfterCtas, AfterSpill {}

    record InsertBatches(Job job, BatchPlan plan, Staging staging) implements AfterBatchPlan, WithJob {}

    record PreparePublish(Job job, Staging staging) implements AfterCtas, AfterBatchPlan, WithJob {}

    record Test() implements Begun, Prepared {}

    record SwapPartitions() implements Begun, Prepared, Tested {}

    record CreatePartitions() implements Publishing {}

    /** The publish cannot be finished, and is to be undone. */
    record Abort(Problem reason) implements Publishing {}

    /** Back to render-model, which sees what else is left to finish or undo. */
    record Render() implements Publishing {}

    record PostHooks() implements Publishing {}

    record Maintain() implements Begun {}

    /** A failing execution goes back to render-model, to undo what its hooks did. */
    record UndoHooks() implements Finished {}

    /** The same step again, as its work does not fit one invocation. */
    record More() implements Tested, Publishing, Maintained {}

    record Done() implements Begun, Tested, Publishing, Maintained, Finished {}

    record Failed(String cause) implements Finished {}
}
