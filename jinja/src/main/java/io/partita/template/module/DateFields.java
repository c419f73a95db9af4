package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.function.Supplier;

/** Makes dates and times from the arguments of a constructor or of {@code replace}. */
final class DateFields {
    static final String[] DATE = {"year", "month", "day"};
    static final String[] TIME = {"hour", "minute", "second", "microsecond"};
    static final String[] ALL = {"year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo"};

    private DateFields() {}

    static LocalDate date(LocalDate base, Arguments.Bound given) {
        return checked(() -> LocalDate.of(
                field(given, "year", base.getYear()),
                field(given, "month", base.getMonthValue()),
                field(given, "day", base.getDayOfMonth())));
    }

    static LocalTime time(LocalTime base, Arguments.Bound given) {
        return checked(() -> LocalTime.of(
                field(given, "hour", base.getHour()),
                field(given, "minute", base.getMinute()),
                field(given, "second", base.getSecond()),
                Math.multiplyExact(field(given, "microsecond", microsecond(base)), 1000)));
    }

    static int microsecond(LocalTime time) {
        return time.get(ChronoField.MICRO_OF_SECOND);
    }

    static <T> T checked(Supplier<T> calculation) {
        try {
            return calculation.get();
        } catch (DateTimeException | ArithmeticException e) {
            throw new PartitaException("the date or time is out of range: " + e.getMessage(), e);
        }
    }

    static void checkYear(int year) {
        if (year < 1 || year > 9999) {
            throw new PartitaException("the year " + year + " is out of range");
        }
    }

    private static int field(Arguments.Bound given, String name, int fallback) {
        return given.has(name) ? Math.toIntExact(given.integer(name)) : fallback;
    }
}
