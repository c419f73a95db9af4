package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class SpillHandler extends PipelineHandler {
    public SpillHandler() {
        super(PipelineFunction.SPILL, System.getenv());
    }
}
