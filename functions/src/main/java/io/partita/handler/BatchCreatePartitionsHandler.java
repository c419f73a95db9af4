package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class BatchCreatePartitionsHandler extends PipelineHandler {
    public BatchCreatePartitionsHandler() {
        this(System.getenv());
    }

    public BatchCreatePartitionsHandler(Map<String, String> environment) {
        super(PipelineFunction.BATCH_CREATE_PARTITIONS, environment);
    }
}
