package io.partita.publish;

import io.partita.api.NodeReport;
import io.partita.api.PipelineMetrics;
import software.amazon.lambda.powertools.metrics.MetricsFactory;
import software.amazon.lambda.powertools.metrics.model.MetricUnit;

/** CloudWatch metrics of each node, written to the log in the embedded format. */
final class RunMetrics {
    private RunMetrics() {}

    static void record(NodeReport report) {
        // A flush of its own, as handlers that share a JVM would otherwise mix their figures.
        MetricsFactory.getMetricsInstance().flushMetrics(metrics -> {
            metrics.setNamespace(PipelineMetrics.NAMESPACE);
            metrics.addMetadata("node", report.name());
            metrics.addMetric(
                    PipelineMetrics.ERRORS, report.status() == NodeReport.Status.ERROR ? 1 : 0, MetricUnit.COUNT);
            metrics.addMetric(PipelineMetrics.ROWS, (double) report.rows(), MetricUnit.COUNT);
            metrics.addMetric(PipelineMetrics.QUERIES, report.queries(), MetricUnit.COUNT);
            metrics.addMetric(PipelineMetrics.BYTES_SCANNED, (double) report.bytesScanned(), MetricUnit.BYTES);
            metrics.addMetric(PipelineMetrics.DURATION, report.durationSeconds(), MetricUnit.SECONDS);
        });
    }
}
