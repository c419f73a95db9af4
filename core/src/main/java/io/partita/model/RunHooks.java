package io.partita.model;

import io.partita.step.ModelStep;
import io.partita.step.Outcome;
import io.partita.step.StepContext;

/** Runs a model's post-hooks, once it is published. */
public final class RunHooks implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        if (context.task().hooks().post()) {
            Templates templates = new Templates(context, "post");
            HookWatch hooks = HookWatch.afterModel(context, templates);
            templates.runPostHooks();
            hooks.close();
        }
        return Outcome.DONE;
    }
}
