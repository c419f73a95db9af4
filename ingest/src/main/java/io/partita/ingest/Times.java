package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the times of one column: in its format, or else in any usual spelling. */
final class Times {
    private static final long EARLIEST = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();
    private static final long LATEST = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

    private final Notation<WrittenTime> notation;
    private final int column;
    private final @Nullable TimeFormat format;
    private final Consumer<String> warn;
    private final KnownDays days;
    private final Set<ZoneId> zonesWritten = new HashSet<>();

    /** Null for a date or a datetime, which is what its text shows in whatever zone. */
    private final @Nullable ZoneId zone;

    Times(Field field, Notations notations, int column, Consumer<String> warn) {
        this.notation = notations.dates();
        this.column = column;
        this.format = field.format() instanceof String written ? new TimeFormat(written) : null;
        this.zone = field.type() == ValueType.TIMESTAMP ? field.zone() : null;
        this.warn = warn;
        this.days = new KnownDays(format == null || format.hasPlainClock(), this::parse);
        if (format != null && format.order() instanceof DateOrder order) {
            notation.fix(column, order);
        }
    }

    static Instant inRange(Instant time) {
        if (time.getEpochSecond() < EARLIEST || time.getEpochSecond() > LATEST) {
            throw new BadValue("is not a time between the years 1 and 9999");
        }
        return time;
    }

    Instant read(String text) {
        return inRange(days.read(text));
    }

    /** The zones and offsets that the values so far have named. */
    Set<ZoneId> zonesWritten() {
        return Set.copyOf(zonesWritten);
    }

    private ZonedDateTime parse(String text) {
        WrittenTime time = format == null ? null : format.read(text);
        if (time == null) {
            time = format != null && format.contradictsIso() ? null : notation.read(column, text);
            if (time == null) {
                throw new BadValue(
                        format == null
                                ? "is not a real time with a four-digit year, such as 2024-01-31"
                                : "is not a real time in the format '" + format + "'");
            }
            if (format != null) {
                warn.accept("does not have the format '%s', and is read as %s".formatted(format, time.local()));
            }
        }
        if (zone != null && time.zone() instanceof ZoneId written) {
            zonesWritten.add(written);
        }
        return time.local().atZone(zone == null ? ZoneOffset.UTC : requireNonNullElse(time.zone(), zone));
    }
}
