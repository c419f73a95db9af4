package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class DetectTooManyPartitionsHandler extends PipelineHandler {
    public DetectTooManyPartitionsHandler() {
        super(PipelineFunction.DETECT_TOO_MANY_PARTITIONS, System.getenv());
    }
}
