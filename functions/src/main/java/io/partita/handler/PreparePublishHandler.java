package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class PreparePublishHandler extends PipelineHandler {
    public PreparePublishHandler() {
        super(PipelineFunction.PREPARE_PUBLISH, System.getenv());
    }
}
