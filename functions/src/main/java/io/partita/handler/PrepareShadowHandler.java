package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class PrepareShadowHandler extends PipelineHandler {
    public PrepareShadowHandler() {
        this(System.getenv());
    }

    public PrepareShadowHandler(Map<String, String> environment) {
        super(PipelineFunction.PREPARE_SHADOW, environment);
    }
}
