package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class NextModelsHandler extends PipelineHandler {
    public NextModelsHandler() {
        this(System.getenv());
    }

    public NextModelsHandler(Map<String, String> environment) {
        super(PipelineFunction.NEXT_MODELS, environment);
    }
}
