package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class DeleteOverlappingPartitionsHandler extends PipelineHandler {
    public DeleteOverlappingPartitionsHandler() {
        this(System.getenv());
    }

    public DeleteOverlappingPartitionsHandler(Map<String, String> environment) {
        super(PipelineFunction.DELETE_OVERLAPPING_PARTITIONS, environment);
    }
}
