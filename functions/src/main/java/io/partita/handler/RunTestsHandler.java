package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class RunTestsHandler extends PipelineHandler {
    public RunTestsHandler() {
        super(PipelineFunction.RUN_TESTS, System.getenv());
    }
}
