package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.project.Trees;
import io.partita.template.value.Arguments;
import io.partita.template.value.Keys;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.PyComparison;
import io.partita.template.value.Sequences;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Text;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of an agate table. Where agate takes a function, a template passes a macro. */
final class TableMethods {
    static final Members<ResultTable> ALL = new Members<ResultTable>()
            .add("select(key)", (table, given) -> table.withColumns(positions(table, given.get("key"))))
            .add("exclude(key)", TableMethods::exclude)
            .add("rename(column_names, row_names)", TableMethods::rename)
            .add("limit(start_or_stop, stop, step)", TableMethods::limit)
            .add(
                    "where(test)",
                    (table, given) -> table.withRows(matching(table, given).toList()))
            .add(
                    "find(test)",
                    (table, given) -> matching(table, given).findFirst().orElse(null))
            .add("order_by(key, reverse)", TableMethods::orderBy)
            .add("distinct(key)", TableMethods::distinct)
            .add("group_by(key)", TableMethods::groupBy)
            .add(
                    "print_table(max_rows, max_columns, output, max_column_width, locale, max_precision)",
                    (table, given) -> table.print(table.printer()
                            .table(
                                    bound(given, "max_rows", 20),
                                    bound(given, "max_columns", 6),
                                    bound(given, "max_column_width", 20))))
            .add("print_csv", (table, _) -> table.print(table.printer().csv()))
            .add(
                    "print_json(indent)",
                    (table, given) -> table.print(List.of(table.printer()
                            .json(
                                    given.get("indent", null) == null
                                            ? null
                                            : Text.repeat(" ", given.integer("indent"))))))
            .addVariadic("to_csv", (_, _) -> {
                throw new PartitaException(
                        "a template has no disk to write to. Use print_csv() or print_json(), or an UNLOAD statement");
            })
            .alias("to_csv", "to_json");

    private TableMethods() {}

    /** None stands for no limit. */
    private static long bound(Arguments.Bound given, String name, long usual) {
        return given.has(name) ? given.integer(name, Long.MAX_VALUE) : usual;
    }

    private static List<Integer> positions(ResultTable table, @Nullable Object key) {
        return Trees.items(key).stream().map(table::position).toList();
    }

    private static ResultTable exclude(ResultTable table, Arguments.Bound given) {
        List<Object> unwanted = Trees.items(given.get("key"));
        return table.withColumns(IntStream.range(0, table.names().size())
                .filter(index -> !unwanted.contains(table.names().get(index)))
                .boxed()
                .toList());
    }

    private static ResultTable rename(ResultTable table, Arguments.Bound given) {
        List<String> names = switch (given.get("column_names", null)) {
            case null -> table.names();
            case Map<?, ?> map ->
                table.names().stream()
                        .map(name -> Values.str(Keys.get(map, name, name)))
                        .toList();
            case Object all -> Values.elements(all).stream().map(Values::str).toList();
        };
        if (names.size() != table.names().size()) {
            throw given.wrongType(
                    "column_names",
                    "a dict, or a name for each of the " + table.names().size() + " columns");
        }
        return table.withNames(names);
    }

    private static ResultTable limit(ResultTable table, Arguments.Bound given) {
        Object first = given.get("start_or_stop", null);
        Object stop = given.get("stop", null);
        Object step = given.get("step", null);
        Object rows = stop == null && step == null
                ? Sequences.slice(table.elements(), null, first, null)
                : Sequences.slice(table.elements(), first, stop, step);
        return table.withRows(
                Values.elements(rows).stream().map(NamedValues.class::cast).toList());
    }

    private static Stream<NamedValues> matching(ResultTable table, Arguments.Bound given) {
        if (!(given.get("test") instanceof TemplateFunction test)) {
            throw given.wrongType("test", "a macro that takes a row");
        }
        return table.elements().stream().filter(row -> Values.truthy(test.call(Arguments.of(row))));
    }

    /** What a row has under a column's name, under a list of them, or by a macro. With no key it is the whole row. */
    private static Tuple keyOf(ResultTable table, NamedValues row, @Nullable Object key) {
        Limits.spend(2);
        if (key instanceof TemplateFunction function) {
            return Tuple.of(function.call(Arguments.of(row)));
        }
        List<@Nullable Object> values = new ArrayList<>();
        positions(table, key).forEach(index -> values.add(row.values().get(index)));
        return key == null ? row.values() : Tuple.copyOf(values);
    }

    private static ResultTable orderBy(ResultTable table, Arguments.Bound given) {
        Comparator<NamedValues> order =
                Comparator.comparing(row -> keyOf(table, row, given.get("key")), TableMethods::nullsLast);
        return table.withRows(table.elements().stream()
                .sorted(given.flag("reverse", false) ? order.reversed() : order)
                .toList());
    }

    static int nullsLast(Tuple left, Tuple right) {
        int order = 0;
        for (int index = 0; index < left.size() && order == 0; index++) {
            Object one = left.get(index);
            Object other = right.get(index);
            order = one == null || other == null
                    ? Boolean.compare(one == null, other == null)
                    : PyComparison.order(one, other);
        }
        return order;
    }

    private static Map<Tuple, List<NamedValues>> groups(ResultTable table, @Nullable Object key) {
        return table.elements().stream()
                .collect(Collectors.groupingBy(row -> keyOf(table, row, key), LinkedHashMap::new, Collectors.toList()));
    }

    private static ResultTable distinct(ResultTable table, Arguments.Bound given) {
        return table.withRows(groups(table, given.get("key", null)).values().stream()
                .map(List::getFirst)
                .toList());
    }

    private static NamedValues groupBy(ResultTable table, Arguments.Bound given) {
        Map<Tuple, List<NamedValues>> groups = groups(table, given.get("key"));
        List<@Nullable Object> keys = new ArrayList<>();
        groups.keySet().forEach(key -> keys.add(key.size() == 1 ? key.getFirst() : key));
        return new NamedValues(
                "TableSet",
                Map.of(),
                keys,
                Tuple.copyOf(groups.values().stream().map(table::withRows).toList()));
    }
}
