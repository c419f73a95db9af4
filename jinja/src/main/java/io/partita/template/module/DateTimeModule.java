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

    static ModuleObject create(Clock clock) {
        TemplateObject time = new ModuleObject(
                        "datetime.time", Map.of("min", new PyTime(LocalTime.MIN), "max", new PyTime(LocalTime.MAX)))
                .constructedBy(arguments ->
                        new PyTime(DateFields.time(LocalTime.MIN, arguments.bind("time", DateFields.TIME))));
        TemplateObject delta = new ModuleObject("datetime.timedelta", Map.of()).constructedBy(PyTimeDelta::create);
        TemplateObject zone = new ModuleObject("datetime.timezone", Map.of("utc", PyZone.of(ZoneOffset.UTC)))
                .constructedBy(PyZone::create);
        return new ModuleObject(
                "datetime",
                Map.of(
                        "date",
                        date(clock),
                        "datetime",
                        dateTime(clock),
                        "time",
                        time,
                        "timedelta",
                        delta,
                        "timezone",
                        zone));
    }

    private static TemplateObject date(Clock clock) {
        Members<String> functions = new Members<String>()
                .add("today", (_, _) -> new PyDate(LocalDate.now(clock)))
                .add(
                        "fromisoformat(text)",
                        (_, given) -> new PyDate(
                                TimeParser.iso(given.string("text")).local().toLocalDate()))
                .add("fromordinal(ordinal)", (_, given) -> PyDate.FIRST.plusDays(given.integer("ordinal") - 1))
                .add(
                        "fromtimestamp(timestamp)",
                        (_, given) -> new PyDate(LocalDate.ofInstant(instant(given), ZoneOffset.UTC)));
        return new ModuleObject("datetime.date", Map.of("min", PyDate.FIRST, "max", PyDate.LAST), functions)
                .constructedBy(arguments -> new PyDate(
                        DateFields.date(LocalDate.EPOCH, complete(arguments.bind("date", DateFields.DATE)))));
    }

    private static TemplateObject dateTime(Clock clock) {
        Members<String> functions = new Members<String>()
                .add("now(tz)", (_, given) -> PyDateTime.at(clock.instant(), PyZone.argument(given, "tz")))
                .add("utcnow", (_, _) -> PyDateTime.at(clock.instant(), null))
                .alias("utcnow", "today")
                .add(
                        "fromtimestamp(timestamp, tz)",
                        (_, given) -> PyDateTime.at(instant(given), PyZone.argument(given, "tz")))
                .add("utcfromtimestamp(timestamp)", (_, given) -> PyDateTime.at(instant(given), null))
                .add("fromisoformat(text)", (_, given) -> TimeParser.iso(given.string("text")))
                .add(
                        "strptime(text, format)",
                        (_, given) -> TimeParser.parse(given.string("text"), given.string("format")))
                .add("combine(date, time, tzinfo)", (_, given) -> combine(given))
                .add("strftime(self, format)", (_, given) -> operand(given).format(given.string("format")));
        Map<String, Object> constants = Map.of(
                "min", new PyDateTime(PyDate.FIRST.date().atStartOfDay(), null),
                "max", new PyDateTime(PyDate.LAST.date().atTime(LocalTime.MAX), null));
        return new ModuleObject("datetime.datetime", constants, functions)
                .constructedBy(arguments ->
                        new PyDateTime(MIDNIGHT, null).replace(complete(arguments.bind("datetime", DateFields.ALL))));
    }

    private static Arguments.Bound complete(Arguments.Bound given) {
        Arrays.stream(DateFields.DATE).forEach(given::integer);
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
