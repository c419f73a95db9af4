package io.partita.template.module;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Members;
import io.partita.template.value.Operand;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Undefined;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Python's {@code datetime}. Where one without a zone needs an instant, it is taken as UTC, the zone of Lambda. */
record PyDateTime(LocalDateTime local, @Nullable PyZone zone) implements Operand {
    private static final Members<PyDateTime> METHODS = new Members<PyDateTime>()
            .add(
                    "isoformat(sep, timespec)",
                    (self, given) -> self.iso(given.string("sep", "T"), given.string("timespec", "auto")))
            .add("strftime(format)", (self, given) -> self.format(given.string("format")))
            .add("ctime", (self, _) -> self.format("%c"))
            .add("replace(" + String.join(", ", DateFields.ALL) + ")", PyDateTime::replace)
            .add("date", (self, _) -> self.date())
            .add("time", (self, _) -> self.time())
            .add(
                    "timestamp",
                    (self, _) -> new PyTimeDelta(Duration.between(Instant.EPOCH, self.instant())).totalSeconds())
            .add(
                    "astimezone(tz)",
                    (self, given) -> at(
                            self.instant(),
                            requireNonNullElse(PyZone.argument(given, "tz"), PyZone.of(ZoneOffset.UTC))))
            .add("utcoffset", (self, _) -> self.zone == null ? null : self.zone.utcOffset())
            .add("tzname", (self, _) -> self.zone == null ? null : self.zone.abbreviation());

    PyDateTime {
        DateFields.checkYear(local.getYear());
        local = local.truncatedTo(ChronoUnit.MICROS);
    }

    static PyDateTime at(Instant instant, @Nullable PyZone zone) {
        PyZone current = zone == null ? null : zone.at(instant);
        return new PyDateTime(
                LocalDateTime.ofInstant(instant, current == null ? ZoneOffset.UTC : current.offset()), current);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "tzinfo" -> zone;
            case "year", "month", "day", "weekday", "isoweekday", "isocalendar", "toordinal" -> date().attribute(name);
            case "hour", "minute", "second", "microsecond" -> time().attribute(name);
            default -> METHODS.bind(this, name);
        };
    }

    @Override
    public Object apply(PyOperator operator, @Nullable Object right) {
        return switch (right) {
            case PyTimeDelta delta
            when operator == PyOperator.ADD -> new PyDateTime(local.plus(delta.duration()), zone);
            case PyTimeDelta delta
            when operator == PyOperator.SUBTRACT -> new PyDateTime(local.minus(delta.duration()), zone);
            case PyDateTime other when operator == PyOperator.SUBTRACT -> new PyTimeDelta(since(other));
            case null, default -> Undefined.ABSENT;
        };
    }

    @Override
    public @Nullable Integer order(@Nullable Object other) {
        return other instanceof PyDateTime that ? since(that).compareTo(Duration.ZERO) : null;
    }

    @Override
    public String format(String specification) {
        return TimeFormatter.format(this, specification);
    }

    @Override
    public String typeName() {
        return "datetime";
    }

    @Override
    public String str() {
        return iso(" ", "auto");
    }

    @Override
    public String repr() {
        return "datetime.datetime(" + local.getYear() + ", " + local.getMonthValue() + ", " + local.getDayOfMonth()
                + ", " + time().reprFields() + (zone == null ? "" : ", tzinfo=" + zone.repr()) + ")";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PyDateTime that
                && (zone == null) == (that.zone == null)
                && since(that).isZero();
    }

    @Override
    public int hashCode() {
        return instant().hashCode();
    }

    PyDateTime replace(Arguments.Bound given) {
        LocalDateTime replaced =
                DateFields.date(local.toLocalDate(), given).atTime(DateFields.time(local.toLocalTime(), given));
        return new PyDateTime(replaced, given.has("tzinfo") ? PyZone.argument(given, "tzinfo") : zone);
    }

    Instant instant() {
        return local.toInstant(zone == null ? ZoneOffset.UTC : zone.offset());
    }

    private Duration since(PyDateTime other) {
        if ((zone == null) != (other.zone == null)) {
            throw new PartitaException(
                    "a datetime with a time zone cannot be compared with, or subtracted from, one without");
        }
        return Duration.between(other.instant(), instant());
    }

    private PyDate date() {
        return new PyDate(local.toLocalDate());
    }

    private PyTime time() {
        return new PyTime(local.toLocalTime());
    }

    private String iso(String separator, String precision) {
        return date().str() + separator + time().iso(precision) + (zone == null ? "" : zone.isoOffset());
    }
}
