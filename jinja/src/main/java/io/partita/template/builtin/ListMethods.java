package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.Sequences;
import io.partita.template.value.Values;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of lists and tuples. */
final class ListMethods {
    static final Members<List<@Nullable Object>> READING = reading();

    static final Members<List<@Nullable Object>> ALL = reading()
            .add("append(value)", ListMethods::append)
            .add("extend(values)", ListMethods::extend)
            .add("insert(index, value)", ListMethods::insert)
            .add("pop(index)", ListMethods::pop)
            .add("remove(value)", (list, given) -> Mutable.none(() -> removeAt(list, index(list, given))))
            .add("clear", (list, _) -> Mutable.none(list::clear))
            .add("reverse", (list, _) -> reverse(list))
            .add("sort(reverse)", ListMethods::sort)
            .add("copy", (list, _) -> Values.elements(list));

    private ListMethods() {}

    private static Members<List<@Nullable Object>> reading() {
        return new Members<List<@Nullable Object>>()
                .add("index(value, start, stop)", (list, given) -> (long) index(list, given))
                .add("count(value)", (list, given) -> count(list, given.get("value")));
    }

    private static @Nullable Object append(List<@Nullable Object> list, Arguments.Bound given) {
        list.add(given.get("value"));
        Limits.grown(list, list.size());
        return null;
    }

    private static @Nullable Object extend(List<@Nullable Object> list, Arguments.Bound given) {
        List<@Nullable Object> more = Values.elements(given.get("values"));
        Limits.checkSize((long) list.size() + more.size());
        list.addAll(more);
        Limits.hold(list);
        return null;
    }

    private static @Nullable Object insert(List<@Nullable Object> list, Arguments.Bound given) {
        int position = bounded(given.integer("index"), list);
        payForShift(list, position);
        list.add(position, given.get("value"));
        Limits.grown(list, list.size());
        return null;
    }

    private static @Nullable Object pop(List<@Nullable Object> list, Arguments.Bound given) {
        long position = Sequences.position(given.integer("index", -1), list.size());
        if (position < 0 || position >= list.size()) {
            throw new PartitaException(list.isEmpty() ? "pop from an empty list" : "pop index out of range");
        }
        return removeAt(list, (int) position);
    }

    private static @Nullable Object removeAt(List<?> list, int position) {
        payForShift(list, position);
        return list.remove(position);
    }

    private static void payForShift(List<?> list, int from) {
        Limits.copy((list.size() - from) / 4);
    }

    private static @Nullable Object reverse(List<?> list) {
        Limits.visit(list.size());
        Collections.reverse(list);
        return null;
    }

    private static long count(List<?> list, @Nullable Object wanted) {
        return list.stream().filter(element -> Values.equal(element, wanted)).count();
    }

    private static @Nullable Object sort(List<@Nullable Object> list, Arguments.Bound given) {
        Ordering.sort(list, element -> element, given);
        return null;
    }

    private static int index(List<?> list, Arguments.Bound given) {
        int stop = bounded(given.integer("stop", list.size()), list);
        Object wanted = given.get("value");
        for (int index = bounded(given.integer("start", 0), list); index < stop; index++) {
            if (Values.equal(list.get(index), wanted)) {
                return index;
            }
        }
        throw new PartitaException(Values.repr(given.get("value")) + " is not in the " + Values.typeName(list));
    }

    private static int bounded(long index, List<?> list) {
        return Math.clamp(Sequences.position(index, list.size()), 0, list.size());
    }
}
