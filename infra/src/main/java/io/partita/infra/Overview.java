package io.partita.infra;

import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMetrics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.AlarmStatusWidget;
import software.amazon.awscdk.services.cloudwatch.Dashboard;
import software.amazon.awscdk.services.cloudwatch.GraphWidget;
import software.amazon.awscdk.services.cloudwatch.GraphWidgetView;
import software.amazon.awscdk.services.cloudwatch.IWidget;
import software.amazon.awscdk.services.cloudwatch.LogQueryWidget;
import software.amazon.awscdk.services.cloudwatch.Metric;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.constructs.Construct;

/** The CloudWatch dashboard. */
record Overview(Names names, IStateMachine project, Map<PipelineFunction, StackFunctions.Deployed> functions) {
    private static final int FULL_WIDTH = 24;

    void create(Construct scope, List<Alarm> alarms) {
        Dashboard dashboard = Dashboard.Builder.create(scope, "Dashboard")
                // Dashboards belong to the account, not to a region.
                .dashboardName(names.prefix() + "-" + names.region())
                .defaultInterval(Duration.days(3))
                .build();
        dashboard.addWidgets(AlarmStatusWidget.Builder.create()
                .title("Alarms")
                .alarms(alarms)
                .width(FULL_WIDTH)
                .build());
        dashboard.addWidgets(
                graph("Runs", project.metricSucceeded(), project.metricFailed(), project.metricAborted()),
                graph("Longest run", longest(project.metricTime())),
                graph("Failed nodes", ofNodes(PipelineMetrics.ERRORS)),
                graph(
                        "Unfinished publishes",
                        longest(names.metric(PipelineFunction.START_RECOVERY, PipelineMetrics.OPEN_JOURNALS))));
        dashboard.addWidgets(
                graph("Rows written", ofNodes(PipelineMetrics.ROWS)),
                graph("Longest node", longest(ofNodes(PipelineMetrics.DURATION))),
                graph("Queries", ofNodes(PipelineMetrics.QUERIES)),
                graph("Bytes scanned", ofNodes(PipelineMetrics.BYTES_SCANNED)));
        dashboard.addWidgets(LogQueryWidget.Builder.create()
                .title("Latest errors, unfinished publishes and missed schedules")
                .logGroupNames(functions.values().stream()
                        .map(function -> function.logs().getLogGroupName())
                        .toList())
                .queryLines(List.of(
                        "fields @timestamp, model, message",
                        // Lambda logs each error that a function throws, even one that only steers the state machine.
                        "filter level = 'ERROR' and @message not like 'io.partita.pipeline.Signal'",
                        "sort @timestamp desc",
                        "limit 50"))
                .width(FULL_WIDTH)
                .build());
    }

    private Metric ofNodes(String name) {
        return names.metric(PipelineFunction.FINISH, name);
    }

    private static Metric longest(Metric metric) {
        return metric.with(MetricOptions.builder().statistic("Maximum").build());
    }

    private static IWidget graph(String title, Metric... metrics) {
        MetricOptions hourly = MetricOptions.builder().period(Duration.hours(1)).build();
        return GraphWidget.Builder.create()
                .title(title)
                .view(GraphWidgetView.TIME_SERIES)
                .left(Stream.of(metrics).map(metric -> metric.with(hourly)).toList())
                .width(FULL_WIDTH / 4)
                .build();
    }
}
