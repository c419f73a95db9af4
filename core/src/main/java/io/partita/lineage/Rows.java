package io.partita.lineage;

import com.google.common.collect.Lists;
import io.partita.base.TableName;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FieldReference;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.QualifiedName;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A relation within a query. Every row that it has gained or lost fits one of its changes, for some changed partition. */
record Rows(List<Field> fields, List<Change> changes) {
    static final Rows NOTHING = new Rows(List.of(), List.of());

    private static final int MAX_CHANGES = 200;

    /** A column. The qualifier is the alias of its relation, or else the parts of its table's name. */
    record Field(List<String> qualifier, String name, Kind kind) {
        boolean isOf(List<String> relation) {
            return relation.size() <= qualifier.size()
                    && qualifier
                            .subList(qualifier.size() - relation.size(), qualifier.size())
                            .equals(relation);
        }
    }

    /**
     * One way in which a difference in an input shows.
     *
     * @param difference its place among those of the input
     * @param values one for each field
     */
    record Change(TableName input, int difference, List<Value> values) {
        Change with(List<Value> next) {
            return new Change(input, difference, next);
        }
    }

    Rows {
        changes = changes.stream().distinct().toList();
        if (changes.size() > MAX_CHANGES) {
            throw new Unproved("the number of its joins and unions");
        }
    }

    /** The place of the field that an expression is, if it is one. A name of an outer query is none. */
    Optional<Integer> find(Expression expression) {
        List<String> name = switch (expression) {
            case Identifier identifier -> List.of(ParsedSql.nameOf(identifier));
            case DereferenceExpression dotted
            when DereferenceExpression.getQualifiedName(dotted) instanceof QualifiedName whole -> whole.getParts();
            default -> List.of();
        };
        if (name.isEmpty()) {
            return expression instanceof FieldReference field ? Optional.of(field.getFieldIndex()) : Optional.empty();
        }
        List<Integer> found = IntStream.range(0, fields.size())
                .filter(place -> fields.get(place).name.equals(name.getLast())
                        && fields.get(place).isOf(name.subList(0, name.size() - 1)))
                .boxed()
                .toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    /** Under another name, and with other names for its columns if any are given. */
    Rows as(List<String> qualifier, List<String> names) {
        if (!names.isEmpty() && names.size() != fields.size()) {
            throw new Unproved("the columns of " + qualifier.getLast());
        }
        return new Rows(
                IntStream.range(0, fields.size())
                        .mapToObj(place -> new Field(
                                qualifier,
                                names.isEmpty() ? fields.get(place).name : names.get(place),
                                fields.get(place).kind))
                        .toList(),
                changes);
    }

    Rows changing(UnaryOperator<List<Value>> values) {
        return new Rows(fields, Lists.transform(changes, change -> change.with(values.apply(change.values))));
    }

    /** With the changes of some subqueries, any of which may reach every row. */
    Rows reachedBy(List<Change> others) {
        Stream<Change> everywhere =
                others.stream().map(change -> change.with(lost("a subquery that reads " + change.input())));
        return new Rows(fields, Stream.concat(changes.stream(), everywhere).toList());
    }

    List<Value> lost(String obstacle) {
        return Collections.nCopies(fields.size(), new Value.Lost(obstacle));
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
