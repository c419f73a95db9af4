package io.partita.schedule;

import io.partita.api.PipelineMetrics;
import io.partita.api.StackSettings;
import io.partita.api.Timetable;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.Metrics;
import io.partita.spi.ObjectStore;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the metrics behind the alarms for open journals and missed schedules. */
public record AlarmMetrics(
        StackSettings settings, ObjectStore store, Executions executions, Metrics metrics, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(AlarmMetrics.class);

    /** True if any of them raises its alarm. */
    boolean write(Map<String, Timetable> schedules) {
        Map<String, Integer> counts = new TreeMap<>();
        counts.put(PipelineMetrics.OPEN_JOURNALS, new JournalWatch(settings.bucket(), store, executions).count());
        ScheduleMarks marks = new ScheduleMarks(store, settings.bucket());
        marks.keepOnly(schedules.keySet());
        schedules.forEach((name, timetable) -> {
            Optional<Instant> missed = marks.missed(name, timetable, clock.now());
            missed.ifPresent(
                    due -> LOG.error("Missed schedule: {} has started no run since one was due at {}", name, due));
            counts.put(PipelineMetrics.overdue(name), missed.isPresent() ? 1 : 0);
        });
        metrics.write(
                null,
                counts.entrySet().stream()
                        .map(count -> new Metrics.Metric(count.getKey(), count.getValue(), Metrics.Unit.COUNT))
                        .toList());
        return counts.values().stream().anyMatch(count -> count > 0);
    }
}
