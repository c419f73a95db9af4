package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class CtasTmpHandler extends PipelineHandler {
    public CtasTmpHandler() {
        this(System.getenv());
    }

    public CtasTmpHandler(Map<String, String> environment) {
        super(PipelineFunction.CTAS_TMP, environment);
    }
}
