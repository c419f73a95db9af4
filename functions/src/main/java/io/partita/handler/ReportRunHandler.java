package io.partita.handler;

import io.partita.api.PipelineFunction;

public final class ReportRunHandler extends PipelineHandler {
    public ReportRunHandler() {
        super(PipelineFunction.REPORT_RUN, System.getenv());
    }
}
