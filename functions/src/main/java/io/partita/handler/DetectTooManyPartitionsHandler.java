package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class DetectTooManyPartitionsHandler extends PipelineHandler {
    public DetectTooManyPartitionsHandler() {
        this(System.getenv());
    }

    public DetectTooManyPartitionsHandler(Map<String, String> environment) {
        super(PipelineFunction.DETECT_TOO_MANY_PARTITIONS, environment);
    }
}
