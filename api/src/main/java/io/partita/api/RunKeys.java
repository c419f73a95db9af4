package io.partita.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The run keys of schedules: {@code TIME}, or {@code TIME/NAME} to tell apart those that fire together. */
public final class RunKeys {
    /** The schedule whose keys are the time alone. */
    public static final String DEFAULT_SCHEDULE = "default";

    /** The pattern of a schedule's name. */
    public static final String SCHEDULE_NAME = "[A-Za-z0-9][\\w-]{0,63}";

    private static final char SEPARATOR = '/';

    private RunKeys() {}

    public static String of(String scheduledTime, String schedule) {
        return schedule.equals(DEFAULT_SCHEDULE) ? scheduledTime : scheduledTime + SEPARATOR + schedule;
    }

    /** The schedule that could have made a key, if any could. */
    public static Optional<String> scheduleOf(String runKey) {
        int end = runKey.indexOf(SEPARATOR);
        return timeOf(runKey)
                .map(_ -> end < 0 ? DEFAULT_SCHEDULE : runKey.substring(end + 1))
                .filter(name -> name.matches(SCHEDULE_NAME));
    }

    /** The time with an offset that a key begins with, if it does. */
    public static Optional<Instant> timeOf(String runKey) {
        int end = runKey.indexOf(SEPARATOR);
        try {
            return Optional.of(OffsetDateTime.parse(end < 0 ? runKey : runKey.substring(0, end))
                    .toInstant());
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }
}
