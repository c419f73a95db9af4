package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class GatherFilesHandler extends PipelineHandler {
    public GatherFilesHandler() {
        super(PipelineFunction.GATHER_FILES, System.getenv());
    }
}
