package io.partita.report;

import static java.util.Objects.requireNonNull;

import io.partita.api.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** When each task ran, and within it each query. Queries that ran at once lie in lanes above one another. */
final class TimelineSection {
    private static final int MAX_ROWS = 300;
    private static final int MAX_LANES = 16;
    private static final int LANE_PITCH = 14;
    private static final int NARROW_LANE_PITCH = 6;
    private static final int PADDING = 4;
    private static final int TICKS = 4;

    /** Of the whole width, so that the shortest query can be seen. */
    private static final double LEAST_WIDTH = 0.002;

    private final Markup html;
    private final Instant origin;
    private final double seconds;

    private TimelineSection(Markup html, RunReport run) {
        this.html = html;
        this.origin = run.startedAt();
        this.seconds = run.durationSeconds();
    }

    static void write(Markup html, RunReport run, List<TaskView> tasks) {
        List<TaskView> ran =
                tasks.stream().filter(task -> task.detail() != null).toList();
        if (!ran.isEmpty()) {
            new TimelineSection(html, run).section(ran);
        }
    }

    private void section(List<TaskView> ran) {
        html.add("""
                <section id="timeline">
                <h2>Timeline</h2>
                <ul class="legend"><li class="query">query</li><li class="batch">batch</li><li class="queued">in Athena's queue</li>\
                <li class="failed">failed or cancelled</li><li class="task">other steps</li></ul>
                """);
        if (ran.size() > MAX_ROWS) {
            html.add(
                    "<p class=\"quiet\">{} of {} tasks: those that failed, and then the longest.</p>\n",
                    MAX_ROWS,
                    Figures.count(ran.size()));
        }
        html.add(
                "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Timeline\"><div class=\"timeline\">\n");
        html.add("<span></span><div class=\"axis\" aria-hidden=\"true\">");
        IntStream.rangeClosed(0, TICKS)
                .forEach(tick -> html.add("<span>{}</span>", Figures.duration(seconds * tick / TICKS)));
        html.add("</div>\n");
        ran.stream()
                .sorted(Comparator.comparing(TaskView::failed)
                        .thenComparingDouble(task -> task.own().durationSeconds())
                        .reversed())
                .limit(MAX_ROWS)
                .sorted(Comparator.comparing(
                        task -> requireNonNull(task.detail()).start()))
                .forEach(task -> row(task, requireNonNull(task.detail())));
        html.add("</div></div>\n</section>\n");
    }

    private void row(TaskView task, TaskDetail detail) {
        List<Integer> lanes = lanesOf(detail.queries());
        int laneCount = lanes.stream().mapToInt(lane -> lane + 1).max().orElse(1);
        int pitch = laneCount > 3 ? NARROW_LANE_PITCH : LANE_PITCH;
        int height = laneCount * pitch + 2 * PADDING - 1;
        html.add(
                "<span class=\"label\" title=\"{}\">{}</span><svg height=\"{}\" role=\"img\" aria-label=\"{} from {}, {}\">",
                task.name(),
                task.name(),
                height,
                Figures.duration(between(detail.start(), detail.end())),
                Figures.duration(between(origin, detail.start())),
                Figures.count(task.own().queries(), "query", "queries"));
        bar("task", detail.start(), between(detail.start(), detail.end()), 0, height);
        for (int index = 0; index < lanes.size(); index++) {
            query(detail.queries().get(index), PADDING + lanes.get(index) * pitch, pitch - 1);
        }
        html.add("</svg>\n");
    }

    private void query(QuerySpan query, int top, int height) {
        double took = between(query.start(), query.end());
        double queued = Math.min(took, query.queuedMillis() / 1000.0);
        html.add(
                "<g><title>{}{}: {}{}, {} scanned\n{}</title>",
                query.name(),
                query.failed() ? " (failed or cancelled)" : "",
                Figures.duration(took),
                queued >= 0.1 ? " with " + Figures.duration(queued) + " queued" : "",
                Figures.bytes(query.bytesScanned()),
                query.id());
        String kind = query.isBatch() ? "batch" : "query";
        bar(query.failed() ? "failed" : kind, query.start(), took, top, height);
        if (queued > seconds * LEAST_WIDTH) {
            bar("queued", query.start(), queued, top, height);
        }
        html.add("</g>");
    }

    private void bar(String style, Instant start, double length, int top, int height) {
        html.add(
                "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"2\"/>",
                style,
                Figures.percent(between(origin, start), seconds),
                top,
                Figures.percent(Math.max(length, seconds * LEAST_WIDTH), seconds),
                height);
    }

    /** For each query, the first lane that is free at its start. */
    private static List<Integer> lanesOf(List<QuerySpan> queries) {
        List<Instant> freeFrom = new ArrayList<>();
        List<Integer> lanes = new ArrayList<>();
        for (QuerySpan query : queries) {
            int lane = IntStream.range(0, freeFrom.size())
                    .filter(candidate -> !freeFrom.get(candidate).isAfter(query.start()))
                    .findFirst()
                    .orElse(freeFrom.size() < MAX_LANES ? freeFrom.size() : lanes.size() % MAX_LANES);
            if (lane == freeFrom.size()) {
                freeFrom.add(query.end());
            } else {
                freeFrom.set(lane, query.end());
            }
            lanes.add(lane);
        }
        return lanes;
    }

    private static double between(Instant start, Instant end) {
        return Math.max(0, Duration.between(start, end).toMillis() / 1000.0);
    }
}
