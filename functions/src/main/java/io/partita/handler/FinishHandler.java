package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class FinishHandler extends PipelineHandler {
    public FinishHandler() {
        super(PipelineFunction.FINISH, System.getenv());
    }
}
