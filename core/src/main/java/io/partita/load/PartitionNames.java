package io.partita.load;

import io.partita.project.load.Partitioning;
import io.partita.project.load.TimePartitioning;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Remembers the partitions of recent days or hours, since spelling out a date costs more than reading it. */
final class PartitionNames {
    private static final int SLOTS = 1024;

    private final Partitioning partitioning;
    private final long periodSeconds;
    private final long[] periods = new long[SLOTS];
    private final @Nullable String[] names = new String[SLOTS];

    PartitionNames(Partitioning partitioning) {
        this.partitioning = partitioning;
        boolean hourly = partitioning instanceof TimePartitioning byTime && byTime.unit() == TimePartitioning.Unit.HOUR;
        this.periodSeconds = (hourly ? Duration.ofHours(1) : Duration.ofDays(1)).toSeconds();
    }

    String of(@Nullable Object value) {
        if (!(value instanceof Instant time && partitioning instanceof TimePartitioning byTime)) {
            return value == null ? Partitioning.NULL_PARTITION : partitioning.partitionOf(value);
        }
        long period = Math.floorDiv(byTime.localSeconds(time), periodSeconds);
        int slot = Math.floorMod(period, SLOTS);
        String name = names[slot];
        if (name == null || periods[slot] != period) {
            name = partitioning.partitionOf(time);
            names[slot] = name;
            periods[slot] = period;
        }
        return name;
    }
}
