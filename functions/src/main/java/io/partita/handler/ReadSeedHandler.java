package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class ReadSeedHandler extends PipelineHandler {
    public ReadSeedHandler() {
        super(PipelineFunction.READ_SEED, System.getenv());
    }
}
