package io.partita.model;

import io.partita.step.ModelStep;
import io.partita.step.Outcome;
import io.partita.step.StepContext;

/** Runs a model's post-hooks, once it is published. */
public final class RunHooks implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        new Templates(context, "post").runPostHooks();
        return Outcome.DONE;
    }
}
