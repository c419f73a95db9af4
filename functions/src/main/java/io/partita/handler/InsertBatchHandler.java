package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class InsertBatchHandler extends PipelineHandler {
    public InsertBatchHandler() {
        this(System.getenv());
    }

    public InsertBatchHandler(Map<String, String> environment) {
        super(PipelineFunction.INSERT_BATCH, environment);
    }
}
