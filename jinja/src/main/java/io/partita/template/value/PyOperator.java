package io.partita.template.value;

import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic operators, for every type that has them. */
public enum PyOperator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    FLOOR_DIVIDE("//"),
    MODULO("%"),
    POWER("**");

    private final String symbol;

    PyOperator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public Object apply(@Nullable Object left, @Nullable Object right) {
        if (this == MODULO && left instanceof String format) {
            return PercentFormat.format(format, right);
        }
        Values.requireDefined(left);
        Values.requireDefined(right);
        Object result = Numbers.isNumber(left) && Numbers.isNumber(right)
                ? Arithmetic.apply(this, left, right)
                : combine(left, right);
        if (result instanceof Undefined) {
            boolean joining = this == ADD && (left instanceof String || right instanceof String);
            throw new PartitaException("unsupported operand types for %s: '%s' and '%s'%s"
                    .formatted(
                            symbol,
                            Values.typeName(left),
                            Values.typeName(right),
                            joining ? "; use ~ to join text" : ""));
        }
        return result;
    }

    private Object combine(@Nullable Object left, @Nullable Object right) {
        if (this == MULTIPLY && Numbers.isNumber(left)) {
            return combine(right, left);
        }
        return switch (left) {
            case Operand operand -> operand.apply(this, right);
            case String text when this == ADD && right instanceof String other -> text + other;
            case String text
            when this == MULTIPLY && Numbers.isInteger(right) -> Text.repeat(text, Numbers.toIndex(right));
            case List<?> list
            when this == ADD && right instanceof List<?> other && (list instanceof Tuple) == (other instanceof Tuple) ->
                Sequences.concatenate(list, other);
            case List<?> list
            when this == MULTIPLY && Numbers.isInteger(right) -> Sequences.repeat(list, Numbers.toIndex(right));
            case Set<?> set
            when this == SUBTRACT && right instanceof Set<?> other -> {
                Limits.spend(set.size());
                Set<@Nullable Object> difference = new LinkedHashSet<>(set);
                difference.removeIf(element -> Keys.contains(other, element));
                yield difference;
            }
            case null, default -> Undefined.ABSENT;
        };
    }
}
