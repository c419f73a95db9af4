package io.partita.handler;

import io.partita.api.PipelineFunction;
import java.util.Map;

public final class ReportRunHandler extends PipelineHandler {
    public ReportRunHandler() {
        this(System.getenv());
    }

    public ReportRunHandler(Map<String, String> environment) {
        super(PipelineFunction.REPORT_RUN, environment);
    }
}
