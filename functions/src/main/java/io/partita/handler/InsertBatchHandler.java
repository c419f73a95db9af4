package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class InsertBatchHandler extends PipelineHandler {
    public InsertBatchHandler() {
        super(PipelineFunction.INSERT_BATCH, System.getenv());
    }
}
