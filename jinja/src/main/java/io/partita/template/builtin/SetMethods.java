package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Keys;
import io.partita.template.value.Members;
import io.partita.template.value.PyComparison;
import io.partita.template.value.Values;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of sets. A set keeps the order of insertion, where Python's order changes from run to run. */
public final class SetMethods {
    static final Members<Set<@Nullable Object>> ALL = new Members<Set<@Nullable Object>>()
            .add("add(value)", SetMethods::add)
            .add("discard(value)", (set, given) -> Mutable.none(() -> set.remove(Keys.stored(set, given.get("value")))))
            .add("remove(value)", (set, given) -> Mutable.none(() -> remove(set, given.get("value"))))
            .add("clear", (set, _) -> Mutable.none(set::clear))
            .add("copy", (set, _) -> create(set))
            .addVariadic("update", SetMethods::update)
            .addVariadic("union", SetMethods::union)
            .addVariadic("intersection", (set, others) -> without(set, others, PyComparison.NOT_IN))
            .addVariadic("difference", (set, others) -> without(set, others, PyComparison.IN))
            .add("symmetric_difference(other)", (set, given) -> symmetricDifference(set, create(given.get("other"))))
            .add("issubset(other)", (set, given) -> PyComparison.LESS_OR_EQUAL.holds(set, create(given.get("other"))))
            .add(
                    "issuperset(other)",
                    (set, given) -> PyComparison.GREATER_OR_EQUAL.holds(set, create(given.get("other"))))
            .add(
                    "isdisjoint(other)",
                    (set, given) -> without(set, Arguments.of(given.get("other")), PyComparison.NOT_IN)
                            .isEmpty());

    private SetMethods() {}

    public static Set<@Nullable Object> create(@Nullable Object iterable) {
        Set<@Nullable Object> set = new LinkedHashSet<>();
        Values.elements(iterable).forEach(element -> Keys.add(set, element));
        return set;
    }

    private static void remove(Set<?> set, @Nullable Object value) {
        if (!set.remove(Keys.stored(set, value))) {
            throw new PartitaException(Values.repr(value) + " is not in the set");
        }
    }

    private static Set<@Nullable Object> union(Set<?> set, Arguments others) {
        Set<@Nullable Object> union = create(set);
        update(union, others);
        return union;
    }

    private static Set<@Nullable Object> without(Set<?> set, Arguments others, PyComparison unwanted) {
        Set<@Nullable Object> kept = create(set);
        for (Object other : others.positional()) {
            Set<@Nullable Object> members = create(other);
            kept.removeIf(element -> unwanted.holds(element, members));
        }
        return kept;
    }

    private static Set<@Nullable Object> symmetricDifference(Set<?> set, Set<@Nullable Object> other) {
        Set<@Nullable Object> either = union(set, Arguments.of(other));
        either.removeIf(element -> Keys.contains(set, element) && Keys.contains(other, element));
        return either;
    }

    private static @Nullable Object add(Set<@Nullable Object> set, Arguments.Bound given) {
        Keys.add(set, given.get("value"));
        return null;
    }

    private static @Nullable Object update(Set<@Nullable Object> set, Arguments others) {
        others.positional().forEach(other -> Values.elements(other).forEach(element -> Keys.add(set, element)));
        return null;
    }
}
