package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class RunTestsHandler extends PipelineHandler {
    public RunTestsHandler() {
        this(System.getenv());
    }

    public RunTestsHandler(Map<String, String> environment) {
        super(PipelineFunction.RUN_TESTS, environment);
    }
}
