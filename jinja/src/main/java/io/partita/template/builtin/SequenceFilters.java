package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Generator;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Text;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The filters that walk a sequence. */
final class SequenceFilters {
    private SequenceFilters() {}

    static void register(Members<@Nullable Object> filters) {
        filters.add("length", (value, _) -> (long) Values.length(value))
                .alias("length", "count")
                .add("list", (value, _) -> Values.elements(value))
                .add("first", (value, _) -> first(Values.iterator(value), "first"))
                .add("last", (value, _) -> last(value))
                .add("reverse", (value, _) -> reverse(value))
                .add("join(d, attribute)", SequenceFilters::join)
                .add("sum(attribute, start)", SequenceFilters::sum)
                .add(
                        "items",
                        (value, _) -> Generator.deferred(
                                () -> Values.iterator(value instanceof Undefined ? value : DictMethods.items(value))))
                .add(
                        "batch(linecount, fill_with)",
                        (value, given) ->
                                Generator.deferred(() -> batches(value, given).iterator()))
                .add(
                        "slice(slices, fill_with)",
                        (value, given) ->
                                Generator.deferred(() -> slices(value, given).iterator()))
                .addVariadic(
                        "map",
                        (value, arguments) -> Generator.deferred(
                                () -> mapped(value, arguments).iterator()))
                .addVariadic("select", (value, arguments) -> chosen(value, element -> passes(element, arguments)))
                .addVariadic("reject", (value, arguments) -> chosen(value, element -> !passes(element, arguments)))
                .addVariadic(
                        "selectattr",
                        (value, arguments) -> chosen(value, element -> attributePasses(element, arguments)))
                .addVariadic(
                        "rejectattr",
                        (value, arguments) -> chosen(value, element -> !attributePasses(element, arguments)));
    }

    private static @Nullable Object first(Iterator<? extends @Nullable Object> elements, String which) {
        return elements.hasNext() ? elements.next() : new Undefined("an empty sequence has no " + which + " item");
    }

    private static @Nullable Object last(@Nullable Object value) {
        if (value instanceof Generator) {
            throw new PartitaException("a generator has no last item; add '| list' first");
        }
        List<?> elements = value instanceof List<?> list ? list : Values.elements(value);
        return first(elements.reversed().iterator(), "last");
    }

    private static Object reverse(@Nullable Object value) {
        if (value instanceof String text) {
            return Searching.reverse(text);
        }
        List<@Nullable Object> reversed = Values.elements(value);
        Collections.reverse(reversed);
        return value instanceof Generator || value instanceof Set ? reversed : new Generator(reversed.iterator());
    }

    private static String join(@Nullable Object value, Arguments.Bound given) {
        Object attribute = given.get("attribute", null);
        return Text.join(
                Values.str(given.get("d", "")),
                Values.elements(value).stream().map(element -> Values.str(Lookup.path(element, attribute, null))));
    }

    private static @Nullable Object sum(@Nullable Object value, Arguments.Bound given) {
        Object total = given.get("start", 0L);
        for (Object element : Values.elements(value)) {
            total = Limits.charge(
                    PyOperator.ADD.apply(total, Lookup.path(element, given.get("attribute", null), null)));
        }
        return total;
    }

    private static List<Object> batches(@Nullable Object value, Arguments.Bound given) {
        List<@Nullable Object> elements = Values.elements(value);
        int size = positive(given, "linecount");
        List<Object> batches = new ArrayList<>();
        for (int start = 0; start < elements.size(); start += size) {
            batches.add(filled(elements.subList(start, Math.min(start + size, elements.size())), size, given));
        }
        return batches;
    }

    private static List<Object> slices(@Nullable Object value, Arguments.Bound given) {
        List<@Nullable Object> elements = Values.elements(value);
        int count = positive(given, "slices");
        int shortSize = elements.size() / count;
        List<Object> slices = new ArrayList<>();
        int start = 0;
        for (int index = 0; index < count; index++) {
            int end = start + shortSize + (index < elements.size() % count ? 1 : 0);
            slices.add(filled(elements.subList(start, end), shortSize + 1, given));
            start = end;
        }
        return slices;
    }

    private static int positive(Arguments.Bound given, String name) {
        long count = given.integer(name);
        if (count < 1) {
            throw new PartitaException("the argument '" + name + "' of " + given.function() + "() must be at least 1");
        }
        Limits.checkSize(count);
        return (int) count;
    }

    private static List<@Nullable Object> filled(List<@Nullable Object> part, int size, Arguments.Bound given) {
        List<@Nullable Object> filled = new ArrayList<>(part);
        Object fill = given.get("fill_with", null);
        while (fill != null && filled.size() < size) {
            filled.add(fill);
        }
        Limits.visit(8L + filled.size());
        return Limits.hold(filled);
    }

    private static List<@Nullable Object> mapped(@Nullable Object value, Arguments arguments) {
        List<@Nullable Object> elements = Values.elements(Values.truthy(value) ? value : "");
        elements.replaceAll(element -> {
            if (arguments.positional().isEmpty()) {
                Arguments.Bound given = arguments.bind("map", "attribute", "default");
                return Lookup.path(element, given.get("attribute"), given.get("default", null));
            }
            return Builtins.filter(Values.str(arguments.positional().getFirst()), element, arguments.skip(1));
        });
        return elements;
    }

    private static Generator chosen(@Nullable Object value, Predicate<@Nullable Object> wanted) {
        return Generator.deferred(() -> Values.elements(Values.truthy(value) ? value : "").stream()
                .filter(wanted)
                .iterator());
    }

    private static boolean attributePasses(@Nullable Object element, Arguments arguments) {
        if (arguments.positional().isEmpty()) {
            throw new PartitaException("selectattr and rejectattr need the name of an attribute");
        }
        return passes(Lookup.path(element, arguments.positional().getFirst(), null), arguments.skip(1));
    }

    private static boolean passes(@Nullable Object element, Arguments arguments) {
        return arguments.positional().isEmpty()
                ? Values.truthy(element)
                : Builtins.test(Values.str(arguments.positional().getFirst()), element, arguments.skip(1));
    }
}
