package io.partita.lineage;

import com.google.common.collect.Lists;
import io.partita.base.TableName;
import io.partita.lineage.Rows.Change;
import io.partita.lineage.Rows.Field;
import io.partita.lineage.Value.Lost;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.JoinCriteria;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.tree.Relation;
import io.trino.sql.tree.Row;
import io.trino.sql.tree.SetOperation;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.TableSubquery;
import io.trino.sql.tree.Unnest;
import io.trino.sql.tree.Values;
import io.trino.sql.tree.With;
import io.trino.sql.tree.WithQuery;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Follows changes from a query's tables to its result.
 *
 * @param named the common table expressions in scope
 */
record Relations(ParsedSql sql, Function<TableName, Rows> tables, Map<String, Rows> named) {
    Rows of(Query query) {
        Relations inner = query.getWith().map(this::with).orElse(this);
        Rows rows = inner.of(query.getQueryBody());
        return limited(rows, query.getLimit().isPresent() || query.getOffset().isPresent())
                .reachedBy(inner.subqueries(query.getOrderBy().stream().toList()));
    }

    private Relations with(With with) {
        if (with.isRecursive()) {
            throw new Unproved("WITH RECURSIVE");
        }
        Relations inner = new Relations(sql, tables, new HashMap<>(named));
        for (WithQuery each : with.getQueries()) {
            String name = ParsedSql.nameOf(each.getName());
            inner.named.put(
                    name,
                    inner.of(each.getQuery())
                            .as(List.of(name), names(each.getColumnNames().orElse(List.of()))));
        }
        return inner;
    }

    private Rows of(Relation relation) {
        return switch (relation) {
            case Table table ->
                Optional.ofNullable(named.get(table.getName().getSuffix()))
                        .filter(_ -> table.getName().getParts().size() == 1)
                        .orElseGet(() -> tables.apply(sql.nameOf(table)));
            case QuerySpecification select -> select(select);
            case TableSubquery subquery -> of(subquery.getQuery());
            case AliasedRelation aliased -> aliased(aliased);
            case Join join ->
                new Joins(join, of(join.getLeft()), of(join.getRight()))
                        .rows()
                        .reachedBy(subqueries(
                                join.getCriteria().map(JoinCriteria::getNodes).orElse(List.of())));
            case SetOperation set
            when set.getCorresponding().isEmpty() ->
                combined(set.getRelations().stream().map(this::of).toList());
            case Lateral lateral -> {
                Rows rows = of(lateral.getQuery());
                yield new Rows(rows.fields(), List.of()).reachedBy(rows.changes());
            }
            case Values values ->
                unnamed(
                        values,
                        values.getRows().getFirst() instanceof Row row
                                ? row.getFields().size()
                                : 1);
            case Unnest _ -> throw new Unproved("an UNNEST without names for its columns");
            default ->
                throw new Unproved("a clause of the kind " + relation.getClass().getSimpleName());
        };
    }

    private Rows select(QuerySpecification select) {
        Rows from = select.getFrom().map(this::of).orElse(Rows.NOTHING);
        List<? extends Node> clauses = select.getChildren().stream()
                .filter(child -> !(child instanceof Relation))
                .toList();
        Rows rows = new Selection(select, from.reachedBy(subqueries(clauses))).rows();
        return limited(rows, select.getLimit().isPresent() || select.getOffset().isPresent());
    }

    private Rows aliased(AliasedRelation aliased) {
        List<String> names = names(Optional.ofNullable(aliased.getColumnNames()).orElse(List.of()));
        Rows rows = aliased.getRelation() instanceof Unnest unnest && !names.isEmpty()
                ? unnamed(unnest, names.size())
                : of(aliased.getRelation());
        return rows.as(List.of(ParsedSql.nameOf(aliased.getAlias())), names);
    }

    private Rows unnamed(Relation relation, int columns) {
        return new Rows(Collections.nCopies(columns, new Field(List.of(), "", Kind.OTHER)), List.of())
                .reachedBy(subqueries(List.of(relation)));
    }

    /** UNION, INTERSECT and EXCEPT: a row comes or goes only if an equal one does in a branch. */
    private static Rows combined(List<Rows> branches) {
        List<Field> first = branches.getFirst().fields();
        if (branches.stream().anyMatch(branch -> branch.fields().size() != first.size())) {
            throw new Unproved("the columns of a UNION");
        }
        List<Field> fields = IntStream.range(0, first.size())
                .mapToObj(place -> new Field(
                        List.of(),
                        first.get(place).name(),
                        branches.stream()
                                .map(branch -> branch.fields().get(place).kind())
                                .reduce((one, other) -> one == other ? one : Kind.OTHER)
                                .orElseThrow()))
                .toList();
        return new Rows(
                        fields,
                        branches.stream()
                                .flatMap(branch -> branch.changes().stream())
                                .toList())
                .changing(values -> IntStream.range(0, fields.size())
                        .mapToObj(place ->
                                fields.get(place).kind() == Kind.OTHER && values.get(place) instanceof Value.Known
                                        ? new Lost("a UNION whose branches may give the key different types")
                                        : values.get(place))
                        .toList());
    }

    private static Rows limited(Rows rows, boolean isLimited) {
        return isLimited ? rows.changing(_ -> rows.lost("LIMIT, FETCH or OFFSET")) : rows;
    }

    private List<Change> subqueries(List<? extends Node> clauses) {
        return clauses.stream()
                .flatMap(Selection::within)
                .filter(Query.class::isInstance)
                .flatMap(subquery -> of((Query) subquery).changes().stream())
                .toList();
    }

    private static List<String> names(List<Identifier> identifiers) {
        return Lists.transform(identifiers, ParsedSql::nameOf);
    }
}
