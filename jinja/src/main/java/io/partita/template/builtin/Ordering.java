package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Generator;
import io.partita.template.value.Keys;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.PyComparison;
import io.partita.template.value.Text;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The filters that compare elements. Unless told otherwise they ignore case, as Jinja's do. */
final class Ordering {
    private Ordering() {}

    /** What an element is compared by. */
    @FunctionalInterface
    interface Key {
        @Nullable
        Object of(@Nullable Object element);
    }

    private record Keyed(@Nullable Object key, @Nullable Object element) {}

    static void register(Members<@Nullable Object> filters) {
        filters.add("sort(reverse, case_sensitive, attribute)", Ordering::sorted)
                .add("dictsort(case_sensitive, by, reverse)", Ordering::sortedItems)
                .add("min(case_sensitive, attribute)", (value, given) -> extreme(value, given, PyComparison.LESS))
                .add("max(case_sensitive, attribute)", (value, given) -> extreme(value, given, PyComparison.GREATER))
                .add("unique(case_sensitive, attribute)", Ordering::unique)
                .add("groupby(attribute, default, case_sensitive)", Ordering::groups);
    }

    /** Sorts in place and stably, downwards if the argument {@code reverse} is true. */
    static void sort(List<@Nullable Object> list, Key key, Arguments.Bound given) {
        Limits.spend(list.size());
        List<Keyed> keyed = new ArrayList<>();
        list.forEach(element -> keyed.add(new Keyed(key.of(element), element)));
        Comparator<Keyed> order = (left, right) -> PyComparison.order(left.key(), right.key());
        keyed.sort(given.flag("reverse", false) ? order.reversed() : order);
        for (int index = 0; index < keyed.size(); index++) {
            list.set(index, keyed.get(index).element());
        }
    }

    private static Object sorted(@Nullable Object value, Arguments.Bound given) {
        Object attribute = given.get("attribute", null);
        List<?> paths = attribute instanceof String text ? Searching.pieces(text, ",", -1) : Tuple.of(attribute);
        List<@Nullable Object> list = Values.elements(value);
        sort(
                list,
                element -> {
                    List<@Nullable Object> keys = Values.elements(paths);
                    keys.replaceAll(path -> folded(Lookup.path(element, path, null), given));
                    return keys;
                },
                given);
        return list;
    }

    private static Object sortedItems(@Nullable Object value, Arguments.Bound given) {
        long side = List.of("key", "value").indexOf(given.string("by", "key"));
        if (side < 0) {
            throw new PartitaException("dictsort sorts by 'key' or by 'value'");
        }
        List<@Nullable Object> items = DictMethods.items(value);
        sort(items, item -> folded(Lookup.item(item, side), given), given);
        return items;
    }

    private static @Nullable Object extreme(@Nullable Object value, Arguments.Bound given, PyComparison better) {
        Keyed best = null;
        for (Object element : Values.elements(value)) {
            Object key = folded(attribute(element, given), given);
            if (best == null || better.holds(key, best.key())) {
                best = new Keyed(key, element);
            }
        }
        return best == null ? new Undefined("an empty sequence has no " + given.function()) : best.element();
    }

    private static Object unique(@Nullable Object value, Arguments.Bound given) {
        return Generator.deferred(() -> {
            Set<@Nullable Object> seen = new HashSet<>();
            List<@Nullable Object> kept = new ArrayList<>();
            for (Object element : Values.elements(value)) {
                if (Keys.add(seen, folded(attribute(element, given), given))) {
                    kept.add(element);
                }
            }
            return Limits.hold(kept).iterator();
        });
    }

    private static Object groups(@Nullable Object value, Arguments.Bound given) {
        List<@Nullable Object> list = Values.elements(value);
        Key key = element -> folded(Lookup.path(element, given.get("attribute"), given.get("default", null)), given);
        sort(list, key, given);
        List<@Nullable Object> groups = new ArrayList<>();
        List<@Nullable Object> members = new ArrayList<>();
        for (Object element : list) {
            if (groups.isEmpty() || !Values.equal(key.of(members.getFirst()), key.of(element))) {
                members = Limits.hold(new ArrayList<@Nullable Object>());
                groups.add(
                        Limits.hold(Tuple.of(attribute(element, given), members).withFields("grouper", "list")));
            }
            members.add(element);
        }
        return groups;
    }

    private static @Nullable Object attribute(@Nullable Object element, Arguments.Bound given) {
        return Lookup.path(element, given.get("attribute", null), given.get("default", null));
    }

    private static @Nullable Object folded(@Nullable Object key, Arguments.Bound given) {
        return key instanceof String text && !given.flag("case_sensitive", false) ? Limits.hold(Text.lower(text)) : key;
    }
}
