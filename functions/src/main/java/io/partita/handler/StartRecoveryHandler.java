package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class StartRecoveryHandler extends PipelineHandler {
    public StartRecoveryHandler() {
        super(PipelineFunction.START_RECOVERY, System.getenv());
    }
}
