package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class SpillHandler extends PipelineHandler {
    public SpillHandler() {
        this(System.getenv());
    }

    public SpillHandler(Map<String, String> environment) {
        super(PipelineFunction.SPILL, environment);
    }
}
