package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateObject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code datetime.timezone}, or a zone of pytz. As in pytz, a zone carries one offset, which arithmetic keeps and
 * only {@code localize}, {@code normalize} and {@code astimezone} choose anew.
 */
record PyZone(ZoneId id, ZoneOffset offset, String abbreviation) implements TemplateObject {
    static final PyZone PYTZ_UTC = new PyZone(ZoneId.of("UTC"), ZoneOffset.UTC, "UTC");

    /** The tz database writes an offset for every other zone, where Java has names of its own. */
    private static final Pattern ABBREVIATION = Pattern.compile(
            "(?:[ACEHIMNP]|AK|A[CEW]|NZ)[SD]T|[CEW]ES?T|[CEW]AT|[BJK]ST|SAST|GMT|UTC|MSK|HKT|PKT|WIB|WITA?");

    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("zzz", Locale.US);
    private static final DateTimeFormatter SHORT_OFFSET = DateTimeFormatter.ofPattern("x", Locale.US);
    private static final Members<PyZone> METHODS = new Members<PyZone>()
            .add("localize(dt, is_dst)", PyZone::localize)
            .add("normalize(dt)", (self, given) -> PyDateTime.at(dateTime(given).instant(), self));

    static PyZone of(ZoneId id) {
        if (id instanceof ZoneOffset fixed) {
            return new PyZone(id, fixed, fixed.getTotalSeconds() == 0 ? "UTC" : "UTC" + fixed.getId());
        }
        PyZone earliest = new PyZone(id, ZoneOffset.UTC, "").at(Instant.parse("0001-01-01T00:00:00Z"));
        int minutes = Math.floorDiv(earliest.offset.getTotalSeconds() + 30, 60);
        return id.getRules().isFixedOffset()
                ? earliest
                : new PyZone(id, ZoneOffset.ofTotalSeconds(minutes * 60), "LMT");
    }

    static PyZone named(String name) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(id -> of(ZoneId.of(id)))
                .or(() -> Optional.ofNullable(
                                Map.of("EST", -5, "MST", -7, "HST", -10).get(name))
                        .map(hours -> new PyZone(ZoneOffset.ofHours(hours), ZoneOffset.ofHours(hours), name)))
                .orElseThrow(() ->
                        new PartitaException("'" + name + "' is not a time zone; use a name such as Europe/Paris"));
    }

    static PyZone create(Arguments arguments) {
        Arguments.Bound given = arguments.bind("timezone", "offset", "name");
        if (!(given.get("offset") instanceof PyTimeDelta(Duration duration))) {
            throw given.wrongType("offset", "a timedelta");
        }
        ZoneOffset offset = DateFields.checked(() -> ZoneOffset.ofTotalSeconds(Math.toIntExact(duration.toSeconds())));
        return new PyZone(offset, offset, given.string("name", of(offset).abbreviation));
    }

    static @Nullable PyZone argument(Arguments.Bound given, String name) {
        return switch (given.get(name, null)) {
            case null -> null;
            case PyZone zone -> zone;
            default -> throw given.wrongType(name, "a time zone");
        };
    }

    @Override
    public Object attribute(String name) {
        return name.equals("zone") ? str() : METHODS.bind(this, name);
    }

    @Override
    public String typeName() {
        return "timezone";
    }

    @Override
    public String str() {
        return id instanceof ZoneOffset ? abbreviation : id.getId();
    }

    @Override
    public String repr() {
        if (id instanceof ZoneOffset) {
            return offset.getTotalSeconds() == 0
                    ? "datetime.timezone.utc"
                    : "datetime.timezone(" + utcOffset().repr() + ")";
        }
        return "<" + str() + ">";
    }

    /** This zone with the offset it has at an instant. */
    PyZone at(Instant instant) {
        if (id instanceof ZoneOffset) {
            return this;
        }
        ZonedDateTime moment = instant.atZone(id);
        String name = ZONE_NAME.format(moment);
        return new PyZone(
                id, moment.getOffset(), ABBREVIATION.matcher(name).matches() ? name : SHORT_OFFSET.format(moment));
    }

    PyTimeDelta utcOffset() {
        return new PyTimeDelta(Duration.ofSeconds(offset.getTotalSeconds()));
    }

    String isoOffset() {
        return offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId();
    }

    /** A time that the clocks skip or repeat is read as standard time, unless {@code is_dst} is true. */
    private PyDateTime localize(Arguments.Bound given) {
        PyDateTime naive = dateTime(given);
        if (naive.zone() != null) {
            throw new PartitaException("localize() takes a datetime without a time zone");
        }
        ZoneOffsetTransition change = id.getRules().getTransition(naive.local());
        if (change == null) {
            return new PyDateTime(naive.local(), at(naive.local().atZone(id).toInstant()));
        }
        boolean before = change.isOverlap() == given.flag("is_dst", false);
        return new PyDateTime(naive.local(), at(change.getInstant().minusSeconds(before ? 1 : 0)));
    }

    private static PyDateTime dateTime(Arguments.Bound given) {
        if (given.get("dt") instanceof PyDateTime dateTime) {
            return dateTime;
        }
        throw given.wrongType("dt", "a datetime");
    }
}
