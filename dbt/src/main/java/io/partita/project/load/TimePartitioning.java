package io.partita.project.load;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.Column;
import io.partita.ingest.Field;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Partitions by the hour, day, month or year. Their names sort in order of time.
 *
 * @param zone in which they start; null if the load does not say, which means UTC
 */
public record TimePartitioning(
        Unit unit,
        @Nullable String field,
        @Nullable Duration expiration,
        @Nullable ZoneId zone) implements PartitionRule {
    private static final DateTimeFormatter HOURS =
            DateTimeFormatter.ofPattern("uuuuMMddHH", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    private static final String EARLIEST_HOUR = "0000010100";
    private static final Duration LONGEST_EXPIRATION = Duration.ofDays(365_000);

    public enum Unit {
        HOUR("YYYYMMDDHH", "YYYY-MM-DD-HH"),
        DAY("YYYYMMDD", "YYYY-MM-DD"),
        MONTH("YYYYMM", "YYYY-MM"),
        YEAR("YYYY", "YYYY");

        private final String decorator;
        private final String partition;

        Unit(String decorator, String partition) {
            this.decorator = decorator;
            this.partition = partition;
        }
    }

    static TimePartitioning of(Settings written, Consumer<String> warn) {
        Settings section = Options.ignoring(
                written, "require_partition_filter requirePartitionFilter", "Partita sets no such rule", warn);
        Options.allowOnly(section, "type field expiration_ms timezone");
        Duration expiration = Options.longNumber(section, "expiration_ms")
                .map(Duration::ofMillis)
                .orElse(null);
        if (expiration != null && (!expiration.isPositive() || expiration.compareTo(LONGEST_EXPIRATION) > 0)) {
            throw section.invalid("expiration_ms", "above zero and at most a thousand years");
        }
        return new TimePartitioning(
                section.choice("type", Unit.class).orElse(Unit.DAY),
                section.text("field").map(Field::columnName).orElse(null),
                expiration,
                Options.zone(section, "timezone").orElse(null));
    }

    /** Hours keep to standard time all year, as the two hours that end summer time would share a name. */
    ZonedDateTime clock(Instant time) {
        ZoneId own = requireNonNullElse(zone, ZoneOffset.UTC);
        return time.atZone(unit == Unit.HOUR ? own.getRules().getStandardOffset(time) : own);
    }

    /** What a decorator alone asks for: partitions by the time of the load, as fine as the decorator is. */
    static TimePartitioning impliedBy(String decorator) {
        Unit unit = Stream.of(Unit.values())
                .filter(each -> each.decorator.length() == decorator.length())
                .findFirst()
                .orElse(Unit.DAY);
        return new TimePartitioning(unit, null, null, null);
    }

    public boolean isUtc() {
        return zone == null || zone.normalized().equals(ZoneOffset.UTC);
    }

    /** A zone other than UTC is part of the name, so one table can never mix the days of two zones. */
    @Override
    public Column column() {
        String name = "partition_" + unit.name();
        if (zone != null && !isUtc()) {
            name += "_"
                    + zone.getId()
                            .replace("+", " plus ")
                            .replaceAll("-(?=\\d)", " minus ")
                            .strip();
        }
        return new Column(Field.columnName(name), unit == Unit.DAY ? "date" : "string");
    }

    @Override
    public boolean accepts(ValueType type) {
        return type == ValueType.DATE ? unit != Unit.HOUR : type.isTemporal();
    }

    @Override
    public String partitionOf(Object value) {
        return value instanceof Instant instant
                ? nameOf(clock(instant).toLocalDateTime())
                : value.toString().substring(0, unit.partition.length());
    }

    @Override
    public Optional<String> partitionNamed(String decorator) {
        if (!decorator.matches("\\d{" + unit.decorator.length() + "}")) {
            return Optional.empty();
        }
        try {
            String hour = decorator + EARLIEST_HOUR.substring(decorator.length());
            return Optional.of(nameOf(LocalDateTime.parse(hour, HOURS)));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    @Override
    public String decoratorForm() {
        return "a real date in the form " + unit.decorator;
    }

    /** The first partition that has not expired. A partition's age counts from its end. */
    public Optional<String> oldestKept(Instant now) {
        return Optional.ofNullable(expiration).map(age -> partitionOf(now.minus(age)));
    }

    /** The number of a time's hour or day, on the clock that the partitions go by. */
    public long period(Instant time) {
        long offset = zone == null ? 0 : clock(time).getOffset().getTotalSeconds();
        return Math.floorDiv(time.getEpochSecond() + offset, unit == Unit.HOUR ? 3600 : 86_400);
    }

    private String nameOf(LocalDateTime time) {
        return time.toString().replace('T', '-').substring(0, unit.partition.length());
    }
}
