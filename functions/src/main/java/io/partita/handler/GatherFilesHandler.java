package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class GatherFilesHandler extends PipelineHandler {
    public GatherFilesHandler() {
        this(System.getenv());
    }

    public GatherFilesHandler(Map<String, String> environment) {
        super(PipelineFunction.GATHER_FILES, environment);
    }
}
