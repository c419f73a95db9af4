package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class MaintainTableHandler extends PipelineHandler {
    public MaintainTableHandler() {
        this(System.getenv());
    }

    public MaintainTableHandler(Map<String, String> environment) {
        super(PipelineFunction.MAINTAIN_TABLE, environment);
    }
}
