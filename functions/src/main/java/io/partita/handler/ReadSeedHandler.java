package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class ReadSeedHandler extends PipelineHandler {
    public ReadSeedHandler() {
        this(System.getenv());
    }

    public ReadSeedHandler(Map<String, String> environment) {
        super(PipelineFunction.READ_SEED, environment);
    }
}
