package io.partita.node;

import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;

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
