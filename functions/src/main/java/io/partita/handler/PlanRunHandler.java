package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class PlanRunHandler extends PipelineHandler {
    public PlanRunHandler() {
        super(PipelineFunction.PLAN_RUN, System.getenv());
    }
}
