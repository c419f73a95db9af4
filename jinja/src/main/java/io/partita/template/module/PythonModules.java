package io.partita.template.module;

import io.partita.template.value.Members;
import io.partita.template.value.TemplateObject;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Python's modules as template objects, and their values made from Java's. */
public final class PythonModules {
    private static final ModuleObject PYTZ = new ModuleObject(
            "pytz",
            Map.of(
                    "utc",
                    PyZone.PYTZ_UTC,
                    "UTC",
                    PyZone.PYTZ_UTC,
                    "all_timezones",
                    ZoneId.getAvailableZoneIds().stream().sorted().toList()),
            new Members<String>().add("timezone(zone)", (_, given) -> PyZone.named(given.string("zone"))));

    private PythonModules() {}

    /** The modules by name. In {@code datetime}, {@code now()} and {@code today()} read the clock, in UTC. */
    public static Map<String, Object> all(Clock clock) {
        return new TreeMap<>(Map.of(
                "datetime",
                DateTimeModule.create(clock.withZone(ZoneOffset.UTC)),
                "pytz",
                PYTZ,
                "re",
                RegexModule.MODULE,
                "itertools",
                ItertoolsModule.MODULE));
    }

    public static TemplateObject date(LocalDate date) {
        return new PyDate(date);
    }

    /** A datetime without a time zone. */
    public static TemplateObject dateTime(LocalDateTime dateTime) {
        return new PyDateTime(dateTime, null);
    }

    public static TemplateObject dateTime(ZonedDateTime dateTime) {
        return PyDateTime.at(dateTime.toInstant(), PyZone.of(dateTime.getZone()));
    }

    public static TemplateObject timeDelta(Duration duration) {
        return new PyTimeDelta(duration);
    }

    /** The date, datetime or timedelta as the {@code java.time} value that it holds, if it is one. */
    public static Optional<Object> toJava(TemplateObject value) {
        return Optional.ofNullable(
                switch (value) {
                    case PyDate day -> day.date();
                    case PyDateTime(LocalDateTime local, PyZone zone) ->
                        zone == null ? local : local.atZone(zone.offset());
                    case PyTimeDelta delta -> delta.duration();
                    default -> null;
                });
    }
}
