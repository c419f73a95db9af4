package io.partita.template.module;

import io.partita.template.value.Arguments;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.Operand;
import io.partita.template.value.TemplateObject;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;

/** The classes of Python's {@code datetime}. */
final class DateTimeModule {
    private static final LocalDateTime MIDNIGHT = LocalDate.EPOCH.atStartOfDay();

    private DateTimeModule() {}

    static Library create(Clock clock) {
        return new Library(
                "datetime",
                Map.of(
                        "date", date(clock),
                        "datetime", dateTime(clock),
                        "time",
                                new Library(
                                                "datetime.time",
                                                Map.of(
                                                        "min",
                                                        new PyTime(LocalTime.MIN),
                                                        "max",
                                                        new PyTime(LocalTime.MAX)),
                                                new Members<>())
                                        .constructedBy(arguments -> new PyTime(
                                                Fields.time(LocalTime.MIN, arguments.bind("time", Fields.TIME)))),
                        "timedelta",
                                new Library("datetime.timedelta", Map.of(), new Members<>())
                                        .constructedBy(PyTimeDelta::create),
                        "timezone",
                                new Library(
                                                "datetime.timezone",
                                                Map.of("utc", PyZone.of(ZoneOffset.UTC)),
                                                new Members<>())
                                        .constructedBy(PyZone::create)),
                new Members<>());
    }

    private static TemplateObject date(Clock clock) {
        Members<String> functions = new Members<String>()
                .add("today", (_, _) -> new PyDate(LocalDate.now(clock)))
                .add(
                        "fromisoformat",
                        (_, given) -> new PyDate(
                                TimeParser.iso(given.string("text")).local().toLocalDate()),
                        "text")
                .add("fromordinal", (_, given) -> PyDate.FIRST.plusDays(given.integer("ordinal") - 1), "ordinal")
                .add(
                        "fromtimestamp",
                        (_, given) -> new PyDate(LocalDate.ofInstant(instant(given), ZoneOffset.UTC)),
                        "timestamp");
        return new Library("datetime.date", Map.of("min", PyDate.FIRST, "max", PyDate.LAST), functions)
                .constructedBy(arguments ->
                        new PyDate(Fields.date(LocalDate.EPOCH, complete(arguments.bind("date", Fields.DATE)))));
    }

    private static TemplateObject dateTime(Clock clock) {
        Members<String> functions = new Members<String>()
                .add("now", (_, given) -> PyDateTime.at(clock.instant(), PyZone.argument(given, "tz")), "tz")
                .add("utcnow", (_, _) -> PyDateTime.at(clock.instant(), null))
                .alias("utcnow", "today")
                .add(
                        "fromtimestamp",
                        (_, given) -> PyDateTime.at(instant(given), PyZone.argument(given, "tz")),
                        "timestamp",
                        "tz")
                .add("utcfromtimestamp", (_, given) -> PyDateTime.at(instant(given), null), "timestamp")
                .add("fromisoformat", (_, given) -> TimeParser.iso(given.string("text")), "text")
                .add(
                        "strptime",
                        (_, given) -> TimeParser.parse(given.string("text"), given.string("format")),
                        "text",
                        "format")
                .add("combine", (_, given) -> combine(given), "date", "time", "tzinfo")
                .add("strftime", (_, given) -> operand(given).format(given.string("format")), "self", "format");
        Map<String, Object> constants = Map.of(
                "min", new PyDateTime(PyDate.FIRST.date().atStartOfDay(), null),
                "max", new PyDateTime(PyDate.LAST.date().atTime(LocalTime.MAX), null));
        return new Library("datetime.datetime", constants, functions)
                .constructedBy(arguments ->
                        new PyDateTime(MIDNIGHT, null).replace(complete(arguments.bind("datetime", Fields.ALL))));
    }

    private static Arguments.Bound complete(Arguments.Bound given) {
        Arrays.stream(Fields.DATE).forEach(given::integer);
        return given;
    }

    private static Operand operand(Arguments.Bound given) {
        if (given.get("self") instanceof Operand operand) {
            return operand;
        }
        throw given.wrongType("self", "a datetime");
    }

    private static Instant instant(Arguments.Bound given) {
        return Instant.EPOCH.plus(
                PyTimeDelta.ofMicroseconds(Numbers.exact(given.get("timestamp")).movePointRight(6))
                        .duration());
    }

    private static PyDateTime combine(Arguments.Bound given) {
        LocalDate date = switch (given.get("date")) {
            case PyDate day -> day.date();
            case PyDateTime moment -> moment.local().toLocalDate();
            case null, default -> throw given.wrongType("date", "a date");
        };
        if (given.get("time") instanceof PyTime(LocalTime time)) {
            return new PyDateTime(date.atTime(time), PyZone.argument(given, "tzinfo"));
        }
        throw given.wrongType("time", "a time");
    }
}
