package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class PlanBatchesHandler extends PipelineHandler {
    public PlanBatchesHandler() {
        this(System.getenv());
    }

    public PlanBatchesHandler(Map<String, String> environment) {
        super(PipelineFunction.PLAN_BATCHES, environment);
    }
}
