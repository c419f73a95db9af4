package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Longs;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The partitioning and clustering of a table's resource, or of a load's configuration, which spells them alike. */
record StoredLayout(JsonNode resource) {
    static final List<String> MEMBERS = List.of("timePartitioning", "rangePartitioning", "clustering");
    static final int MAX_PARTITIONS = 10_000;

    private static final String NULLS = "__NULL__";
    private static final String OUTSIDE = "__UNPARTITIONED__";
    private static final Map<String, Integer> DIGITS = Map.of("HOUR", 10, "DAY", 8, "MONTH", 6, "YEAR", 4);
    private static final DateTimeFormatter HOURS =
            DateTimeFormatter.ofPattern("uuuuMMddHH", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    private static final Set<String> CLUSTERABLE = Set.of(
            "BIGNUMERIC", "BOOLEAN", "DATE", "DATETIME", "GEOGRAPHY", "INTEGER", "NUMERIC", "STRING", "TIMESTAMP");

    boolean isPartitioned() {
        return time().isObject() || range().isObject();
    }

    /** Whether a column decides a row's partition. */
    boolean isByColumn() {
        return !field().isEmpty();
    }

    /** Equal for two tables that a copy can join. */
    String describe() {
        String clustering = resource.has("clustering")
                ? " clustering" + resource.at("/clustering/fields").toString().toLowerCase(Locale.ROOT)
                : "";
        if (range().isObject()) {
            return "range(field:%s,start:%d,end:%d,interval:%d)%s"
                    .formatted(field(), bound("start"), bound("end"), bound("interval"), clustering);
        }
        return (time().isObject() ? "interval(type:%s,field:%s)".formatted(unit(), field()) : "none") + clustering;
    }

    void check() {
        require(!time().isObject() || !range().isObject(), "Cannot use both time and range partitioning.");
        if (time().isObject()) {
            require(DIGITS.containsKey(unit()), "Invalid time partitioning type: '" + unit() + "'.");
            require(time().path("expirationMs").asLong(1) > 0, "Partition expiration must be positive.");
            require(
                    !isByColumn()
                            || typeOf(field())
                                    .matches(unit().equals("HOUR") ? "TIMESTAMP|DATETIME" : "TIMESTAMP|DATE.*"),
                    "The field specified for %s partitioning cannot be of its type.".formatted(unit()));
        }
        if (range().isObject()) {
            require(typeOf(field()).equals("INTEGER"), "The field for range partitioning can only be of type INTEGER.");
            require(bound("interval") > 0 && bound("start") < bound("end"), "Invalid range for range partitioning.");
        }
        JsonNode clustering = resource.at("/clustering/fields");
        require(clustering.size() <= 4, "Too many clustering fields are specified, the limit is 4.");
        clustering.forEach(name -> require(
                CLUSTERABLE.contains(typeOf(name.asText())),
                "Field " + name + " has a type that cannot be clustered."));
    }

    void checkDecorator(@Nullable String decorator) {
        if (decorator == null) {
            return;
        }
        require(isPartitioned(), "Cannot use a partition decorator on a table that is not partitioned.");
        boolean fits = range().isObject()
                ? Longs.tryParse(decorator) instanceof Long start
                        && rangeOf(start).equals(decorator)
                : startOf(decorator) != null;
        require(fits, "Invalid partition decorator: \"" + decorator + "\".");
    }

    /** Takes a row as it is stored, and the decorator that it was loaded with. */
    String partitionOf(JsonNode row, @Nullable String decorator) {
        if (!isByColumn()) {
            return decorator == null ? current() : decorator;
        }
        JsonNode value = row.path(field());
        if (value.isMissingNode()) {
            return NULLS;
        }
        if (range().isObject()) {
            return rangeOf(value.asLong());
        }
        LocalDateTime time = switch (typeOf(field())) {
            case "DATE" -> LocalDate.parse(value.asText()).atStartOfDay();
            case "DATETIME" -> LocalDateTime.parse(value.asText());
            default -> LocalDateTime.ofInstant(Instant.EPOCH.plus(value.asLong(), ChronoUnit.MICROS), ZoneOffset.UTC);
        };
        return time.getYear() < 1960 || time.getYear() > 2159 ? OUTSIDE : nameOf(time);
    }

    /** Where rows go that name no partition. */
    String current() {
        return time().isObject() ? nameOf(LocalDateTime.now(ZoneOffset.UTC)) : "";
    }

    /** A partition's age counts from its end. */
    boolean hasExpired(String partition, Instant now) {
        return time().hasNonNull("expirationMs")
                && startOf(partition) instanceof LocalDateTime start
                && !start.plus(1, ChronoUnit.valueOf(unit() + "S"))
                        .toInstant(ZoneOffset.UTC)
                        .isAfter(now.minusMillis(time().path("expirationMs").asLong()));
    }

    private @Nullable LocalDateTime startOf(String decorator) {
        try {
            return decorator.length() == digits()
                    ? LocalDateTime.parse(decorator + "0000010100".substring(decorator.length()), HOURS)
                    : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private String nameOf(LocalDateTime time) {
        return HOURS.format(time).substring(0, digits());
    }

    private String rangeOf(long value) {
        return value < bound("start") || value >= bound("end")
                ? OUTSIDE
                : Long.toString(value - Long.remainderUnsigned(value - bound("start"), bound("interval")));
    }

    private String typeOf(String name) {
        JsonNode column = Schemas.byName(resource.at("/schema/fields")).get(name.toLowerCase(Locale.ROOT));
        if (column == null || Schemas.modeOf(column).equals("REPEATED")) {
            throw Errors.invalid("The field '" + name + "' must be a top-level field of the schema, and not repeated.");
        }
        return column.path("type").asText();
    }

    private String field() {
        return (time().isObject() ? time() : range()).path("field").asText("").toLowerCase(Locale.ROOT);
    }

    private int digits() {
        return requireNonNull(DIGITS.get(unit()));
    }

    private String unit() {
        return time().path("type").asText("");
    }

    private long bound(String name) {
        return range().path("range").path(name).asLong();
    }

    private JsonNode time() {
        return resource.path("timePartitioning");
    }

    private JsonNode range() {
        return resource.path("rangePartitioning");
    }
}
