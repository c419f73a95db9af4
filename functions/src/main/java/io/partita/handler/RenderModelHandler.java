package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class RenderModelHandler extends PipelineHandler {
    public RenderModelHandler() {
        this(System.getenv());
    }

    public RenderModelHandler(Map<String, String> environment) {
        super(PipelineFunction.RENDER_MODEL, environment);
    }
}
