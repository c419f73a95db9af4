package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class FinishHandler extends PipelineHandler {
    public FinishHandler() {
        this(System.getenv());
    }

    public FinishHandler(Map<String, String> environment) {
        super(PipelineFunction.FINISH, environment);
    }
}
