package io.partita.template.builtin;

import io.partita.template.value.Generator;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What may follow {@code is}. */
final class TypeTests {
    private TypeTests() {}

    static Members<@Nullable Object> create() {
        Members<@Nullable Object> tests = new Members<@Nullable Object>()
                .add("defined", (value, _) -> !(value instanceof Undefined))
                .add("undefined", (value, _) -> value instanceof Undefined)
                .add("none", (value, _) -> value == null)
                .add("boolean", (value, _) -> value instanceof Boolean)
                .add("true", (value, _) -> value instanceof Boolean flag && flag)
                .add("false", (value, _) -> value instanceof Boolean flag && !flag)
                .add("integer", (value, _) -> Numbers.isInteger(value) && !(value instanceof Boolean))
                .add("float", (value, _) -> value instanceof Double)
                .add("number", (value, _) -> Numbers.isNumber(value))
                .add("string", (value, _) -> value instanceof String)
                .add("mapping", (value, _) -> DictMethods.isMapping(value))
                .add("iterable", (value, _) -> Values.isIterable(value))
                .add(
                        "sequence",
                        (value, _) -> Values.isIterable(value)
                                && !(value instanceof Set || value instanceof Generator || value instanceof DictView))
                .add("callable", (value, _) -> value instanceof TemplateFunction || value instanceof Undefined)
                .add("lower", (value, _) -> Casing.isLower(Values.str(value)))
                .add("upper", (value, _) -> Casing.isUpper(Values.str(value)))
                .add("odd", (value, _) -> Values.equal(PyOperator.MODULO.apply(value, 2L), 1L))
                .add("even", (value, _) -> Values.equal(PyOperator.MODULO.apply(value, 2L), 0L))
                .add(
                        "divisibleby(num)",
                        (value, given) -> Values.equal(PyOperator.MODULO.apply(value, given.get("num")), 0L))
                .add("sameas(other)", (value, given) -> isSame(value, given.get("other")))
                .add("in(seq)", (value, given) -> PyComparison.IN.holds(value, given.get("seq")))
                .add("filter", (value, _) -> Builtins.isFilter(value))
                .add("test", (value, _) -> Builtins.isTest(value));
        compare(tests, PyComparison.EQUAL, "eq", "equalto");
        compare(tests, PyComparison.NOT_EQUAL, "ne");
        compare(tests, PyComparison.LESS, "lt", "lessthan");
        compare(tests, PyComparison.LESS_OR_EQUAL, "le");
        compare(tests, PyComparison.GREATER, "gt", "greaterthan");
        compare(tests, PyComparison.GREATER_OR_EQUAL, "ge");
        return tests;
    }

    private static void compare(Members<@Nullable Object> tests, PyComparison comparison, String... names) {
        tests.add(comparison.symbol() + "(other)", (value, given) -> comparison.holds(value, given.get("other")))
                .alias(comparison.symbol(), names);
    }

    @SuppressWarnings("ReferenceEquality") // Identity is what the test asks about.
    private static boolean isSame(@Nullable Object left, @Nullable Object right) {
        return (left instanceof Boolean || left instanceof Long || left instanceof String)
                ? right != null && left.getClass() == right.getClass() && Values.equal(left, right)
                : left == right;
    }
}
