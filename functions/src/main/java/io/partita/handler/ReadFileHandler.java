package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class ReadFileHandler extends PipelineHandler {
    public ReadFileHandler() {
        super(PipelineFunction.READ_FILE, System.getenv());
    }
}
