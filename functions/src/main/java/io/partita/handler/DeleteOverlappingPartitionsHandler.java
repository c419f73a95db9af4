package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class DeleteOverlappingPartitionsHandler extends PipelineHandler {
    public DeleteOverlappingPartitionsHandler() {
        super(PipelineFunction.DELETE_OVERLAPPING_PARTITIONS, System.getenv());
    }
}
