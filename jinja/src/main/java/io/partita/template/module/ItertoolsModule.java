package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Generator;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.PyOperator;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of Python's {@code itertools} that dbt offers. */
final class ItertoolsModule {
    static final ModuleObject MODULE = new ModuleObject(
            "itertools",
            Map.of("chain", chain()),
            new Members<String>()
                    .add("count(start, step)", (_, given) -> count(given.get("start", 0L), given.get("step", 1L)))
                    .add("cycle(iterable)", (_, given) -> cycle(Values.elements(given.get("iterable")), Long.MAX_VALUE))
                    .add(
                            "repeat(object, times)",
                            (_, given) -> cycle(
                                    Tuple.of(given.get("object")), Math.max(0, given.integer("times", Long.MAX_VALUE))))
                    .add("accumulate(iterable, func)", (_, given) -> accumulate(given))
                    .add("compress(data, selectors)", (_, given) -> compress(given))
                    .addVariadic("islice", (_, arguments) -> slice(arguments))
                    .add("starmap(function, iterable)", (_, given) -> starMap(given))
                    .add(
                            "tee(iterable, n)",
                            (_, given) -> tee(Values.elements(given.get("iterable")), given.integer("n", 2)))
                    .addVariadic("zip_longest", (_, arguments) -> zipLongest(arguments))
                    .addVariadic("product", (_, arguments) -> product(arguments))
                    .add(
                            "permutations(iterable, r)",
                            (_, given) -> arrange(given, (chosen, next) -> !chosen.contains(next)))
                    .add(
                            "combinations(iterable, r)",
                            (_, given) -> arrange(given, (chosen, next) -> chosen.isEmpty() || next > chosen.getLast()))
                    .add(
                            "combinations_with_replacement(iterable, r)",
                            (_, given) ->
                                    arrange(given, (chosen, next) -> chosen.isEmpty() || next >= chosen.getLast())));

    private ItertoolsModule() {}

    private static TemplateObject chain() {
        Members<String> functions = new Members<String>()
                .add("from_iterable(iterable)", (_, given) -> flatten(Values.elements(given.get("iterable"))));
        return new ModuleObject("itertools.chain", Map.of(), functions)
                .constructedBy(arguments -> flatten(arguments.positional()));
    }

    private static Generator flatten(List<@Nullable Object> iterables) {
        List<@Nullable Object> all = new ArrayList<>();
        for (Object iterable : iterables) {
            all.addAll(Values.elements(iterable));
            Limits.checkSize(all.size());
        }
        return new Generator(Limits.hold(all).iterator());
    }

    private static Generator count(@Nullable Object start, @Nullable Object step) {
        return new Generator(Stream.<Object>iterate(Numbers.plus(start), number -> {
                    Limits.spend(1);
                    return PyOperator.ADD.apply(number, step);
                })
                .iterator());
    }

    private static Generator cycle(List<@Nullable Object> elements, long length) {
        return new Generator(LongStream.range(0, elements.isEmpty() ? 0 : length)
                .<@Nullable Object>mapToObj(index -> {
                    Limits.spend(1);
                    return elements.get(Math.floorMod(index, elements.size()));
                })
                .iterator());
    }

    private static Generator accumulate(Arguments.Bound given) {
        List<@Nullable Object> totals = Values.elements(given.get("iterable"));
        for (int index = 1; index < totals.size(); index++) {
            Object previous = totals.get(index - 1);
            totals.set(
                    index,
                    Limits.charge(
                            given.get("func", null) == null
                                    ? PyOperator.ADD.apply(previous, totals.get(index))
                                    : function(given, "func").call(Arguments.of(previous, totals.get(index)))));
        }
        return new Generator(totals.iterator());
    }

    private static Generator compress(Arguments.Bound given) {
        Iterator<? extends @Nullable Object> selectors = Values.iterator(given.get("selectors"));
        List<@Nullable Object> kept = Values.elements(given.get("data"));
        kept.removeIf(_ -> !selectors.hasNext() || !Values.truthy(selectors.next()));
        return new Generator(kept.iterator());
    }

    private static Generator slice(Arguments arguments) {
        Arguments.Bound given = arguments.positional().size() == 2
                ? arguments.bind("islice", "iterable", "stop")
                : arguments.bind("islice", "iterable", "start", "stop", "step");
        long start = given.integer("start", 0);
        long stop = given.integer("stop", Long.MAX_VALUE);
        long step = given.integer("step", 1);
        if (start < 0 || stop < 0 || step < 1) {
            throw new PartitaException("the positions of islice() cannot be negative, and its step must be positive");
        }
        Iterator<? extends @Nullable Object> source = Values.iterator(given.get("iterable"));
        List<@Nullable Object> kept = new ArrayList<>();
        for (long index = 0; index < stop && source.hasNext(); index++) {
            Limits.spend(1);
            Object element = Limits.hold(source.next());
            if (index >= start && (index - start) % step == 0) {
                kept.add(element);
                Limits.checkSize(kept.size());
            }
        }
        return new Generator(Limits.hold(kept).iterator());
    }

    private static Generator starMap(Arguments.Bound given) {
        List<@Nullable Object> results = Values.elements(given.get("iterable"));
        results.replaceAll(row -> Limits.charge(
                function(given, "function").call(new Arguments(Values.elements(row), new LinkedHashMap<>()))));
        return new Generator(results.iterator());
    }

    private static Tuple tee(List<@Nullable Object> elements, long count) {
        Limits.checkSize(count);
        Limits.spend(2 * count);
        return Tuple.copyOf(LongStream.range(0, count)
                .mapToObj(_ -> new Generator(elements.iterator()))
                .toList());
    }

    private static Generator zipLongest(Arguments arguments) {
        Object fill = keywords(arguments, "zip_longest", "fillvalue").get("fillvalue", null);
        List<List<@Nullable Object>> columns = pools(arguments, 1);
        List<Tuple> rows = new ArrayList<>();
        while (columns.stream().anyMatch(column -> column.size() > rows.size())) {
            List<@Nullable Object> row = new ArrayList<>();
            Limits.spend(2L + columns.size());
            columns.forEach(column -> row.add(rows.size() < column.size() ? column.get(rows.size()) : fill));
            rows.add(Tuple.copyOf(row));
        }
        return new Generator(rows.iterator());
    }

    private static Generator product(Arguments arguments) {
        return choose(pools(arguments, keywords(arguments, "product", "repeat").integer("repeat", 1)), (_, _) -> true);
    }

    private static Generator arrange(Arguments.Bound given, BiPredicate<List<Integer>, Integer> allowed) {
        List<@Nullable Object> pool = Values.elements(given.get("iterable"));
        return choose(pools(Arguments.of(pool), given.integer("r", pool.size())), allowed);
    }

    /** Every way to take one position from each pool, where {@code allowed} judges a position by those before it. */
    private static Generator choose(List<List<@Nullable Object>> pools, BiPredicate<List<Integer>, Integer> allowed) {
        List<List<Integer>> choices = List.of(List.of());
        for (List<@Nullable Object> pool : pools) {
            Limits.spend(1);
            List<List<Integer>> longer = new ArrayList<>();
            for (List<Integer> chosen : choices) {
                Limits.spend(2 + (long) pool.size() * (chosen.size() + 3));
                IntStream.range(0, pool.size())
                        .boxed()
                        .filter(next -> allowed.test(chosen, next))
                        .forEach(next -> longer.add(Limits.hold(
                                Stream.concat(chosen.stream(), Stream.of(next)).toList())));
                Limits.checkSize(longer.size());
            }
            choices = longer;
        }
        return new Generator(choices.stream()
                .map(chosen -> {
                    List<@Nullable Object> row = new ArrayList<>();
                    chosen.forEach(position -> row.add(pools.get(row.size()).get(position)));
                    return Tuple.copyOf(row);
                })
                .iterator());
    }

    private static List<List<@Nullable Object>> pools(Arguments arguments, long repeats) {
        Limits.checkSize(repeats);
        Limits.checkSize(repeats * arguments.positional().size());
        Limits.spend(repeats * (1 + arguments.positional().size()));
        List<List<@Nullable Object>> once = new ArrayList<>();
        arguments.positional().forEach(iterable -> once.add(Values.elements(iterable)));
        List<List<@Nullable Object>> pools = new ArrayList<>();
        LongStream.range(0, repeats).forEach(_ -> pools.addAll(once));
        return pools;
    }

    private static Arguments.Bound keywords(Arguments arguments, String function, String parameter) {
        return arguments.skip(Integer.MAX_VALUE).bind(function, parameter);
    }

    private static TemplateFunction function(Arguments.Bound given, String name) {
        if (given.get(name) instanceof TemplateFunction function) {
            return function;
        }
        throw given.wrongType(name, "a macro");
    }
}
