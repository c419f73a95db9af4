package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class PreparePublishHandler extends PipelineHandler {
    public PreparePublishHandler() {
        this(System.getenv());
    }

    public PreparePublishHandler(Map<String, String> environment) {
        super(PipelineFunction.PREPARE_PUBLISH, environment);
    }
}
