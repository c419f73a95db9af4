package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class NextModelsHandler extends PipelineHandler {
    public NextModelsHandler() {
        super(PipelineFunction.NEXT_MODELS, System.getenv());
    }
}
