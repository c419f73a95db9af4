package io.partita.template.module;

import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Numbers;
import io.partita.template.value.Operand;
import io.partita.template.value.PyOperator;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python's {@code timedelta}, a whole number of microseconds. */
record PyTimeDelta(Duration duration) implements Operand {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final BigDecimal MAX_SECONDS = BigDecimal.valueOf(999_999_999 * SECONDS_PER_DAY);
    private static final Map<String, Long> MICROSECONDS_PER_UNIT = Map.of(
            "weeks", 604_800_000_000L,
            "days", 86_400_000_000L,
            "hours", 3_600_000_000L,
            "minutes", 60_000_000L,
            "seconds", 1_000_000L,
            "milliseconds", 1_000L,
            "microseconds", 1L);

    static PyTimeDelta create(Arguments arguments) {
        Arguments.Bound given = arguments.bind(
                "timedelta", "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks");
        return ofMicroseconds(MICROSECONDS_PER_UNIT.entrySet().stream()
                .map(unit -> Numbers.exact(given.get(unit.getKey(), 0L)).multiply(BigDecimal.valueOf(unit.getValue())))
                .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    static PyTimeDelta ofMicroseconds(BigDecimal microseconds) {
        BigDecimal seconds = microseconds.setScale(0, RoundingMode.HALF_EVEN).movePointLeft(6);
        if (seconds.abs().compareTo(MAX_SECONDS) > 0) {
            throw new PartitaException("the timedelta is out of range");
        }
        return new PyTimeDelta(Duration.ofSeconds(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue()));
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "days" -> days();
            case "seconds" -> seconds();
            case "microseconds" -> microseconds();
            case "total_seconds" -> (TemplateFunction) _ -> totalSeconds();
            default -> Undefined.ABSENT;
        };
    }

    @Override
    public Object apply(PyOperator operator, @Nullable Object right) {
        if (right instanceof PyTimeDelta other) {
            return switch (operator) {
                case ADD, SUBTRACT, MODULO -> ofMicroseconds(Numbers.exact(operator.apply(total(), other.total())));
                case DIVIDE, FLOOR_DIVIDE -> operator.apply(total(), other.total());
                case MULTIPLY, POWER -> Undefined.ABSENT;
            };
        }
        if (operator == PyOperator.ADD && (right instanceof PyDate || right instanceof PyDateTime)) {
            return operator.apply(right, this);
        }
        boolean scales =
                operator == PyOperator.MULTIPLY || operator == PyOperator.DIVIDE || operator == PyOperator.FLOOR_DIVIDE;
        return scales && Numbers.isNumber(right)
                ? ofMicroseconds(Numbers.exact(operator.apply(total(), right)))
                : Undefined.ABSENT;
    }

    @Override
    public @Nullable Integer order(@Nullable Object other) {
        return other instanceof PyTimeDelta that ? duration.compareTo(that.duration) : null;
    }

    @Override
    public boolean truthy() {
        return !duration.isZero();
    }

    @Override
    public String typeName() {
        return "timedelta";
    }

    @Override
    public String str() {
        String clock = new PyTime(LocalTime.MIN.plus(duration)).str().replaceFirst("^0", "");
        return days() == 0 ? clock : days() + (Math.abs(days()) == 1 ? " day, " : " days, ") + clock;
    }

    @Override
    public String repr() {
        String fields = Stream.of("days", "seconds", "microseconds")
                .filter(name -> Values.truthy(attribute(name)))
                .map(name -> name + "=" + attribute(name))
                .collect(joining(", "));
        return "datetime.timedelta(" + (fields.isEmpty() ? "0" : fields) + ")";
    }

    long days() {
        return Math.floorDiv(duration.toSeconds(), SECONDS_PER_DAY);
    }

    Object totalSeconds() {
        return PyOperator.DIVIDE.apply(total(), 1_000_000L);
    }

    private long seconds() {
        return Math.floorMod(duration.toSeconds(), SECONDS_PER_DAY);
    }

    private long microseconds() {
        return duration.toNanosPart() / 1000;
    }

    private Number total() {
        return Numbers.narrow(BigDecimal.valueOf(duration.toSeconds())
                .movePointRight(6)
                .add(BigDecimal.valueOf(microseconds()))
                .toBigInteger());
    }
}
