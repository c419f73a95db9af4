package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class ReadFileHandler extends PipelineHandler {
    public ReadFileHandler() {
        this(System.getenv());
    }

    public ReadFileHandler(Map<String, String> environment) {
        super(PipelineFunction.READ_FILE, environment);
    }
}
