package io.partita.schedule;

import io.partita.api.PipelineMetrics;
import io.partita.api.Timetable;
import io.partita.replay.Services;
import io.partita.spi.Metrics;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the metrics behind the alarms for open journals and missed schedules. */
final class AlarmMetrics {
    private static final Logger LOG = LoggerFactory.getLogger(AlarmMetrics.class);

    private AlarmMetrics() {}

    /** True if any of them raises its alarm. */
    static boolean write(Services services, Map<String, Timetable> schedules) {
        Map<String, Integer> counts = new TreeMap<>();
        counts.put(PipelineMetrics.OPEN_JOURNALS, new JournalWatch(services).count());
        ScheduleMarks marks =
                new ScheduleMarks(services.store(), services.settings().bucket());
        marks.keepOnly(schedules.keySet());
        schedules.forEach((name, timetable) -> {
            Optional<Instant> missed =
                    marks.missed(name, timetable, services.clock().now());
            missed.ifPresent(
                    due -> LOG.error("Missed schedule: {} has started no run since one was due at {}", name, due));
            counts.put(PipelineMetrics.overdue(name), missed.isPresent() ? 1 : 0);
        });
        services.metrics()
                .write(
                        null,
                        counts.entrySet().stream()
                                .map(count -> new Metrics.Metric(count.getKey(), count.getValue(), Metrics.Unit.COUNT))
                                .toList());
        return counts.values().stream().anyMatch(count -> count > 0);
    }
}
