package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class MaintainTableHandler extends PipelineHandler {
    public MaintainTableHandler() {
        super(PipelineFunction.MAINTAIN_TABLE, System.getenv());
    }
}
