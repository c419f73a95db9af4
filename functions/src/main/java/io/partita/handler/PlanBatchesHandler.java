package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class PlanBatchesHandler extends PipelineHandler {
    public PlanBatchesHandler() {
        super(PipelineFunction.PLAN_BATCHES, System.getenv());
    }
}
