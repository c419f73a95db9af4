package io.partita.fake;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.fake.Relation.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a query. What it gives reads the tables only when it is called. */
final class QueryParser {
    private final Tokens tokens;
    private final Function<TableName, Relation> tables;

    QueryParser(Tokens tokens, Function<TableName, Relation> tables) {
        this.tokens = tokens;
        this.tables = tables;
    }

    Supplier<Relation> query() {
        Supplier<Relation> first = tokens.skip("values") ? values() : select();
        if (!tokens.skip("union", "all")) {
            return first;
        }
        Supplier<Relation> rest = query();
        return () -> {
            Relation top = first.get();
            return top.with(Relation.concat(top.rows(), rest.get().rows()));
        };
    }

    Expression expression() {
        return new ExpressionParser(tokens, this::query).parse();
    }

    /** A table, a query in parentheses or an array of numbers, with its alias. */
    Supplier<Relation> source() {
        Supplier<Relation> source;
        if (tokens.skip("(")) {
            source = query();
            tokens.expect(")");
        } else if (tokens.skip("unnest", "(", "array", "[")) {
            List<List<Object>> numbers = tokens.list(",", () -> List.of(Long.valueOf(tokens.next())));
            tokens.expect("]", ")");
            source = () -> Relation.of(List.of(new Column("_col", "int")), numbers);
        } else {
            TableName name = tokens.table();
            source = () -> tables.apply(name);
        }
        if (!tokens.skip("as") && !Set.of("t", "dbt_internal_test").contains(tokens.peek(0))) {
            return source;
        }
        String alias = tokens.name();
        List<String> names = tokens.peek(0).equals("(") ? tokens.enclosed(tokens::name) : List.of();
        return () -> source.get().as(alias, names);
    }

    private Supplier<Relation> values() {
        List<List<Expression>> rows = tokens.list(
                ",", () -> tokens.peek(0).equals("(") ? tokens.enclosed(this::expression) : List.of(expression()));
        Relation result = Relation.of(
                rows.getFirst().stream()
                        .map(value -> new Column(value.name(), value.type().apply(null)))
                        .toList(),
                rows.stream().map(row -> Select.values(row, null)).toList());
        return () -> result;
    }

    private Select select() {
        tokens.expect("select");
        ExpressionParser selected = new ExpressionParser(tokens, this::query);
        List<Function<List<Field>, List<Expression>>> items = tokens.list(",", () -> item(selected));
        tokens.expect("from");
        Supplier<Relation> from = joined(source());
        Expression where = tokens.skip("where") ? expression() : Expression.TRUE;
        List<Expression> groupBy = selected.hasAggregated() ? List.of() : null;
        if (tokens.skip("group", "by")) {
            groupBy = tokens.skip("1") ? items.getFirst().apply(List.of()) : tokens.list(",", this::expression);
        }
        Expression having = tokens.skip("having") ? expression() : Expression.TRUE;
        List<Comparator<Scope>> order = tokens.skip("order", "by") ? tokens.list(",", selected::sortKey) : List.of();
        long limit = tokens.skip("limit") ? Long.parseLong(tokens.next()) : Long.MAX_VALUE;
        return new Select(
                items,
                from,
                where,
                groupBy,
                having,
                order.stream().reduce((_, _) -> 0, Comparator::thenComparing),
                limit);
    }

    private Function<List<Field>, List<Expression>> item(ExpressionParser parser) {
        if (tokens.skip("*")) {
            return fields -> IntStream.range(0, fields.size())
                    .mapToObj(place -> new Expression(
                            fields.get(place).name(),
                            _ -> fields.get(place).type(),
                            scope -> scope.row().get(place)))
                    .toList();
        }
        Expression value = parser.parse();
        Expression named = tokens.skip("as") ? new Expression(tokens.name(), value.type(), value.value()) : value;
        return _ -> List.of(named);
    }

    private Supplier<Relation> joined(Supplier<Relation> left) {
        String kind = Set.of("left", "right", "full", "cross").contains(tokens.peek(0)) ? tokens.next() : "inner";
        if (!tokens.skip("join")) {
            return left;
        }
        Supplier<Relation> right = source();
        Expression condition = tokens.skip("on") ? expression() : Expression.TRUE;
        return joined(() -> join(left.get(), right.get(), condition, kind));
    }

    private static Relation join(Relation left, Relation right, Expression condition, String kind) {
        Relation joined = new Relation(Relation.concat(left.fields(), right.fields()), new ArrayList<>());
        Set<List<Object>> matched = new HashSet<>();
        for (List<Object> row : right.rows()) {
            List<List<Object>> matches = left.rows().stream()
                    .filter(other -> condition.holds(joined.scope(Relation.concat(other, row))))
                    .toList();
            matched.addAll(matches);
            (matches.isEmpty() && kind.matches("right|full") ? List.of(left.nulls()) : matches)
                    .forEach(other -> joined.rows().add(Relation.concat(other, row)));
        }
        left.rows().stream()
                .filter(row -> kind.matches("left|full") && !matched.contains(row))
                .forEach(row -> joined.rows().add(Relation.concat(row, right.nulls())));
        return joined;
    }
}
