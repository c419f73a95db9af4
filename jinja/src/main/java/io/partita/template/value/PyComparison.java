package io.partita.template.value;

import io.partita.base.PartitaException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Python's comparisons. */
public enum PyComparison {
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    IN("in"),
    NOT_IN("not in");

    private static final int SHORT_TEXT = 256;

    private final String symbol;

    PyComparison(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public boolean holds(@Nullable Object left, @Nullable Object right) {
        return switch (this) {
            case EQUAL -> equal(left, right);
            case NOT_EQUAL -> !equal(left, right);
            case LESS -> precedes(left, right, order -> order < 0);
            case LESS_OR_EQUAL -> precedes(left, right, order -> order <= 0);
            case GREATER -> precedes(right, left, order -> order < 0);
            case GREATER_OR_EQUAL -> precedes(right, left, order -> order <= 0);
            case IN -> contains(right, left);
            case NOT_IN -> !contains(right, left);
        };
    }

    /** Negative, zero or positive. Values of unrelated types have no order, and fail. */
    public static int order(@Nullable Object left, @Nullable Object right) {
        Limits.visit(4);
        Integer order = switch (left) {
            case Number _, Boolean _ when Numbers.isNumber(right) -> orderNumbers(left, right);
            case String text when right instanceof String other -> Text.order(text, other);
            case List<?> list when right instanceof List<?> other && sameKind(list, other) -> orderLists(list, other);
            case Operand operand -> operand.order(right);
            case null, default -> null;
        };
        if (order == null) {
            Values.requireDefined(left);
            Values.requireDefined(right);
            throw new PartitaException(
                    "cannot compare '%s' with '%s'".formatted(Values.typeName(left), Values.typeName(right)));
        }
        return order;
    }

    static boolean equal(@Nullable Object left, @Nullable Object right) {
        Limits.visit(2);
        if (left instanceof String text) {
            if (right instanceof String other && other.length() == text.length()) {
                Limits.copy(text.length());
            }
            return text.equals(right);
        }
        if (left instanceof Long number && right instanceof Long other) {
            return number.equals(other);
        }
        Limits.spend(1);
        return switch (left) {
            case null -> right == null;
            case Number _, Boolean _ ->
                Numbers.isNumber(right) && !isNan(left) && !isNan(right) && orderNumbers(left, right) == 0;
            case Undefined _ -> right instanceof Undefined;
            case List<?> list ->
                right instanceof List<?> other
                        && sameKind(list, other)
                        && list.size() == other.size()
                        && firstDifference(list, other) == list.size();
            case Set<?> set -> right instanceof Set<?> other && set.size() == other.size() && isSubset(set, other);
            case Map<?, ?> map ->
                right instanceof Map<?, ?> other && map.size() == other.size() && hasEntries(other, map);
            default -> left.equals(right);
        };
    }

    private static boolean precedes(@Nullable Object left, @Nullable Object right, IntPredicate accepted) {
        if (left instanceof Set<?> set && right instanceof Set<?> other) {
            return isSubset(set, other) && accepted.test(set.size() - other.size());
        }
        return accepted.test(order(left, right)) && !isNan(left) && !isNan(right);
    }

    private static boolean contains(@Nullable Object container, @Nullable Object wanted) {
        if (container instanceof String text) {
            if (wanted instanceof String part) {
                return Text.indexOf(text, part, 0) >= 0;
            }
            Values.requireDefined(wanted);
            throw new PartitaException("'in' a string needs a string on its left, not " + Values.typeName(wanted));
        }
        if (container instanceof Map<?, ?> map) {
            return Keys.contains(map.keySet(), wanted);
        }
        if (container instanceof Set<?> set) {
            return Keys.contains(set, wanted);
        }
        if (container instanceof List<?> list) {
            return listContains(list, wanted);
        }
        if (container instanceof TemplateObject object && object.has(wanted) instanceof Boolean found) {
            return found;
        }
        for (Iterator<? extends @Nullable Object> elements = Values.iterator(container); elements.hasNext(); ) {
            if (equal(elements.next(), wanted)) {
                return true;
            }
        }
        return false;
    }

    /** Searching a list of like values is so common that it is paid for in one sum. */
    private static boolean listContains(List<?> list, @Nullable Object wanted) {
        boolean plain = wanted instanceof Long || (wanted instanceof String text && text.length() <= SHORT_TEXT);
        Class<?> kind = plain && wanted != null ? wanted.getClass() : Void.class;
        int looked = 0;
        for (Object element : list) {
            looked++;
            if (kind.isInstance(element) ? Objects.equals(element, wanted) : equal(element, wanted)) {
                Limits.visit(looked);
                return true;
            }
        }
        Limits.visit(looked);
        return false;
    }

    private static boolean isSubset(Set<?> set, Set<?> other) {
        return set.stream().allMatch(element -> Keys.contains(other, element));
    }

    private static boolean hasEntries(Map<?, ?> map, Map<?, ?> wanted) {
        Limits.spend(2L + wanted.size());
        return wanted.entrySet().stream()
                .allMatch(entry -> Keys.contains(map.keySet(), entry.getKey())
                        && equal(entry.getValue(), Keys.get(map, entry.getKey(), null)));
    }

    private static boolean sameKind(List<?> left, List<?> right) {
        return (left instanceof Tuple) == (right instanceof Tuple);
    }

    private static boolean isNan(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    private static int orderNumbers(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Long first && right instanceof Long second) {
            return first.compareTo(second);
        }
        if ((left instanceof Double first && !Double.isFinite(first))
                || (right instanceof Double second && !Double.isFinite(second))) {
            return Double.compare(Numbers.toDouble(left), Numbers.toDouble(right));
        }
        Limits.spend(1);
        return Numbers.exact(left).compareTo(Numbers.exact(right));
    }

    private static int orderLists(List<?> left, List<?> right) {
        int index = firstDifference(left, right);
        return index < left.size() && index < right.size()
                ? order(left.get(index), right.get(index))
                : left.size() - right.size();
    }

    private static int firstDifference(List<?> left, List<?> right) {
        int index = 0;
        while (index < left.size() && index < right.size() && equal(left.get(index), right.get(index))) {
            index++;
        }
        return index;
    }
}
