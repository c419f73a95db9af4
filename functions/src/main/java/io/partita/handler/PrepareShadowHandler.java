package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class PrepareShadowHandler extends PipelineHandler {
    public PrepareShadowHandler() {
        super(PipelineFunction.PREPARE_SHADOW, System.getenv());
    }
}
