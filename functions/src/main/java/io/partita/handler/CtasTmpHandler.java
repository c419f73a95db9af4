package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class CtasTmpHandler extends PipelineHandler {
    public CtasTmpHandler() {
        super(PipelineFunction.CTAS_TMP, System.getenv());
    }
}
