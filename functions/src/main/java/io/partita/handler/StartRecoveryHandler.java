package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class StartRecoveryHandler extends PipelineHandler {
    public StartRecoveryHandler() {
        this(System.getenv());
    }

    public StartRecoveryHandler(Map<String, String> environment) {
        super(PipelineFunction.START_RECOVERY, environment);
    }
}
