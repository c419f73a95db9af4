package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class PlanRunHandler extends PipelineHandler {
    public PlanRunHandler() {
        this(System.getenv());
    }

    public PlanRunHandler(Map<String, String> environment) {
        super(PipelineFunction.PLAN_RUN, environment);
    }
}
