package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class RunHooksHandler extends PipelineHandler {
    public RunHooksHandler() {
        this(System.getenv());
    }

    public RunHooksHandler(Map<String, String> environment) {
        super(PipelineFunction.RUN_HOOKS, environment);
    }
}
