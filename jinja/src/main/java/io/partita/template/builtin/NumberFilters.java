package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.Operand;
import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The filters that make or change numbers. */
final class NumberFilters {
    private NumberFilters() {}

    static void register(Members<@Nullable Object> filters) {
        filters.add("abs", (value, _) -> abs(value))
                .add("int(default, base)", NumberFilters::toInteger)
                .add("float(default)", NumberFilters::toFloat)
                .add("round(precision, method)", NumberFilters::round);
    }

    private static Object abs(@Nullable Object value) {
        if (value instanceof Operand operand) {
            Object negated = PyOperator.MULTIPLY.apply(operand, -1L);
            return PyComparison.order(operand, negated) < 0 ? negated : operand;
        }
        return Numbers.abs(value);
    }

    private static @Nullable Object toInteger(@Nullable Object value, Arguments.Bound given) {
        Values.requireDefined(value);
        Object number = value;
        if (value instanceof String text) {
            Number whole = Numbers.parseInteger(text, given.integer("base", 10));
            number = whole == null ? Numbers.parseFloat(text) : whole;
        }
        if (!Numbers.isNumber(number) || (number instanceof Double real && !Double.isFinite(real))) {
            return given.get("default", 0L);
        }
        return Numbers.narrow(Numbers.exact(number).toBigInteger());
    }

    private static @Nullable Object toFloat(@Nullable Object value, Arguments.Bound given) {
        Values.requireDefined(value);
        Object number = value instanceof String text ? Numbers.parseFloat(text) : value;
        return Numbers.isNumber(number) ? Double.valueOf(Numbers.toDouble(number)) : given.get("default", 0.0);
    }

    private static Object round(@Nullable Object value, Arguments.Bound given) {
        long precision = given.integer("precision", 0);
        return switch (given.string("method", "common")) {
            case "common" -> Numbers.round(value, precision);
            case "ceil" -> roundTowards(value, precision, RoundingMode.CEILING);
            case "floor" -> roundTowards(value, precision, RoundingMode.FLOOR);
            default -> throw new PartitaException("the method of round() is 'common', 'ceil' or 'floor'");
        };
    }

    private static Object roundTowards(@Nullable Object value, long precision, RoundingMode direction) {
        Object factor = PyOperator.POWER.apply(10L, precision);
        BigDecimal scaled = Numbers.exact(PyOperator.MULTIPLY.apply(Numbers.plus(value), factor));
        return PyOperator.DIVIDE.apply(
                Numbers.narrow(scaled.setScale(0, direction).toBigInteger()), factor);
    }
}
