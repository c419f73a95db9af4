package io.partita.compile;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The event times of one microbatch: from the start, up to but not including the end. */
public record Period(Instant start, Instant end) {
    private static final DateTimeFormatter EVENT_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The SQL that is true for a row of this period. */
    public String condition(String eventTime) {
        return "cast(%1$s as timestamp) >= timestamp '%2$s' and cast(%1$s as timestamp) < timestamp '%3$s'"
                .formatted(eventTime, EVENT_TIME.format(start), EVENT_TIME.format(end));
    }
}
