package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class BatchCreatePartitionsHandler extends PipelineHandler {
    public BatchCreatePartitionsHandler() {
        super(PipelineFunction.BATCH_CREATE_PARTITIONS, System.getenv());
    }
}
