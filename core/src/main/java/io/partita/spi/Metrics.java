package io.partita.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures behind the dashboard and the alarms. */
public interface Metrics {
    enum Unit {
        COUNT,
        BYTES,
        SECONDS
    }

    record Metric(String name, double value, Unit unit) {}

    /** Writes figures that belong together: those of one node or, given none, of the whole stack. */
    void write(@Nullable String node, List<Metric> metrics);
}
