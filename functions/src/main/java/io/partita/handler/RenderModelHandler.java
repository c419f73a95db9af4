package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class RenderModelHandler extends PipelineHandler {
    public RenderModelHandler() {
        super(PipelineFunction.RENDER_MODEL, System.getenv());
    }
}
