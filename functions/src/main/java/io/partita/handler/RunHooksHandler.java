package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class RunHooksHandler extends PipelineHandler {
    public RunHooksHandler() {
        super(PipelineFunction.RUN_HOOKS, System.getenv());
    }
}
