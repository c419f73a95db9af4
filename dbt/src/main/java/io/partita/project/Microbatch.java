package io.partita.project;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The calendar of a microbatch model, in UTC.
 *
 * @param lookback how many batches before the latest an incremental run does again
 */
public record Microbatch(LocalDateTime begin, Size size, int lookback) {
    private static final String EXPECTED = "like 2024-01-31 or 2024-01-31 12:00:00, in UTC";
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)(?:Z|\\+00:00)?)?");

    public enum Size {
        HOUR(ChronoUnit.HOURS, "yyyyMMdd'T'HH"),
        DAY(ChronoUnit.DAYS, "yyyyMMdd"),
        MONTH(ChronoUnit.MONTHS, "yyyyMM"),
        YEAR(ChronoUnit.YEARS, "yyyy");

        private final ChronoUnit unit;
        private final String idPattern;

        Size(ChronoUnit unit, String idPattern) {
            this.unit = unit;
            this.idPattern = idPattern;
        }

        public LocalDateTime floor(LocalDateTime moment) {
            return switch (this) {
                case HOUR, DAY -> moment.truncatedTo(unit);
                case MONTH -> moment.toLocalDate().withDayOfMonth(1).atStartOfDay();
                case YEAR -> moment.toLocalDate().withDayOfYear(1).atStartOfDay();
            };
        }

        public LocalDateTime ceiling(LocalDateTime moment) {
            return floor(moment).equals(moment) ? moment : shift(floor(moment), 1);
        }

        public LocalDateTime shift(LocalDateTime moment, long batches) {
            return moment.plus(batches, unit);
        }

        /** What templates see as {@code model.batch.id}. */
        public String id(LocalDateTime start) {
            return DateTimeFormatter.ofPattern(idPattern, Locale.ROOT).format(start);
        }
    }

    public static Microbatch of(Settings config) {
        for (String key : List.of("event_time", "begin", "batch_size")) {
            if (!config.has(key)) {
                throw config.error("a microbatch model needs the config '" + key + "'. Add it");
            }
        }
        LocalDateTime begin = parse(config.requiredText("begin")).orElseThrow(() -> config.invalid("begin", EXPECTED));
        return new Microbatch(
                begin,
                config.choice("batch_size", Size.class).orElseThrow(),
                config.wholeNumber("lookback", 0, Integer.MAX_VALUE).orElse(1));
    }

    /** Reads a date, or a date and time, in UTC. */
    public static LocalDateTime moment(String what, String text) {
        return parse(text)
                .orElseThrow(() -> new PartitaException(what + " must be " + EXPECTED + ", but is '" + text + "'"));
    }

    private static Optional<LocalDateTime> parse(String text) {
        Matcher parts = MOMENT.matcher(text.strip());
        try {
            return Optional.of(LocalDateTime.parse(
                    parts.matches() ? parts.group(1) + "T" + requireNonNullElse(parts.group(2), "00:00") : ""));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }
}
