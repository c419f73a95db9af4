package io.partita.fake;

import io.partita.fake.Relation.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One SELECT.
 *
 * @param items each gives its columns from the fields that are read, since a star stands for several
 * @param groupBy null if the rows are not aggregated
 */
record Select(
        List<Function<List<Field>, List<Expression>>> items,
        Supplier<Relation> from,
        Expression where,
        List<Expression> groupBy,
        Expression having,
        Comparator<Scope> order,
        long limit)
        implements Supplier<Relation> {

    @Override
    public Relation get() {
        Relation input = from.get();
        List<Expression> columns = items.stream()
                .flatMap(item -> item.apply(input.fields()).stream())
                .toList();
        Scope blank = input.scope(input.nulls());
        List<Field> fields = columns.stream()
                .map(column -> new Field("", column.name(), column.type().apply(blank)))
                .toList();
        List<Scope> kept =
                input.rows().stream().map(input::scope).filter(where::holds).toList();
        List<Scope> window = groupBy == null ? kept : grouped(kept, blank);
        return new Relation(
                fields,
                window.stream()
                        .map(scope -> new Scope(scope.fields(), scope.row(), scope.group(), window))
                        .map(scope -> scope.under(fields, values(columns, scope)))
                        .sorted(order)
                        .limit(limit)
                        .map(scope -> scope.row().subList(0, fields.size()))
                        .toList());
    }

    private List<Scope> grouped(List<Scope> rows, Scope blank) {
        Map<List<Object>, List<Scope>> groups = new LinkedHashMap<>();
        if (groupBy.isEmpty()) {
            groups.put(List.of(), new ArrayList<>());
        }
        rows.forEach(row -> groups.computeIfAbsent(values(groupBy, row), _ -> new ArrayList<>())
                .add(row));
        return groups.values().stream()
                .map(group ->
                        new Scope(blank.fields(), (group.isEmpty() ? blank : group.getFirst()).row(), group, List.of()))
                .filter(having::holds)
                .toList();
    }

    static List<Object> values(List<Expression> expressions, Scope scope) {
        return expressions.stream().map(expression -> expression.in(scope)).toList();
    }
}
