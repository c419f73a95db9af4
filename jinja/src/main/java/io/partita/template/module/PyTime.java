package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Members;
import io.partita.template.value.Operand;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Python's {@code time}, without a time zone. */
record PyTime(LocalTime time) implements Operand {
    private static final Members<PyTime> METHODS = new Members<PyTime>()
            .add("isoformat(timespec)", (self, given) -> self.iso(given.string("timespec", "auto")))
            .add("strftime(format)", (self, given) -> self.format(given.string("format")))
            .add(
                    "replace(hour, minute, second, microsecond)",
                    (self, given) -> new PyTime(DateFields.time(self.time, given)));

    PyTime {
        time = time.truncatedTo(ChronoUnit.MICROS);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "hour" -> (long) time.getHour();
            case "minute" -> (long) time.getMinute();
            case "second" -> (long) time.getSecond();
            case "microsecond" -> (long) DateFields.microsecond(time);
            case "tzinfo" -> null;
            default -> METHODS.bind(this, name);
        };
    }

    @Override
    public @Nullable Integer order(@Nullable Object other) {
        return other instanceof PyTime that ? time.compareTo(that.time) : null;
    }

    @Override
    public String format(String specification) {
        return TimeFormatter.format(new PyDateTime(time.atDate(LocalDate.of(1900, 1, 1)), null), specification);
    }

    @Override
    public String typeName() {
        return "time";
    }

    @Override
    public String str() {
        return iso("auto");
    }

    @Override
    public String repr() {
        return "datetime.time(" + reprFields() + ")";
    }

    String reprFields() {
        return time.getHour() + ", " + time.getMinute()
                + (time.getSecond() == 0 && DateFields.microsecond(time) == 0 ? "" : ", " + time.getSecond())
                + (DateFields.microsecond(time) == 0 ? "" : ", " + DateFields.microsecond(time));
    }

    String iso(String precision) {
        String pattern = switch (precision) {
            case "auto" -> DateFields.microsecond(time) == 0 ? "HH:mm:ss" : "HH:mm:ss.SSSSSS";
            case "hours" -> "HH";
            case "minutes" -> "HH:mm";
            case "seconds" -> "HH:mm:ss";
            case "milliseconds" -> "HH:mm:ss.SSS";
            case "microseconds" -> "HH:mm:ss.SSSSSS";
            default -> throw new PartitaException("'" + precision + "' is not a timespec");
        };
        return time.format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
    }
}
