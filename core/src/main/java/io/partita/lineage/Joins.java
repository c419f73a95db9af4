package io.partita.lineage;

import com.google.common.collect.Lists;
import io.partita.lineage.Rows.Change;
import io.partita.lineage.Rows.Field;
import io.partita.lineage.Value.Known;
import io.partita.lineage.Value.Lost;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FieldReference;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.JoinOn;
import io.trino.sql.tree.JoinUsing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Follows changes through a join. A changed row shows with the rows that it matches, and in an outer join also beside
 * NULLs. So do the rows of the other side, if they have gained their first match or lost their last.
 */
record Joins(Join join, Rows left, Rows right) {
    private static final String FULL_USING = "a FULL JOIN that is not on the partition key";

    Rows rows() {
        Rows both = new Rows(Rows.concat(left.fields(), right.fields()), List.of());
        return switch (join.getCriteria().orElse(null)) {
            case null -> joined(both, Equalities.NONE);
            case JoinOn on -> joined(both, Equalities.of(on.getExpression()));
            case JoinUsing using -> using(both, using.getColumns());
            default -> throw new Unproved("a NATURAL JOIN");
        };
    }

    private Rows joined(Rows both, Equalities equalities) {
        List<Change> changes = new ArrayList<>();
        for (Change change : left.changes()) {
            List<Value> matched = equalities.spread(both, Rows.concat(change.values(), right.lost(offTheKey(change))));
            outcomes(matched, change.values(), rightOf(matched)).forEach(values -> changes.add(change.with(values)));
        }
        for (Change change : right.changes()) {
            List<Value> matched = equalities.spread(both, Rows.concat(left.lost(offTheKey(change)), change.values()));
            outcomes(matched, leftOf(matched), change.values()).forEach(values -> changes.add(change.with(values)));
        }
        return new Rows(both.fields(), changes);
    }

    private static String offTheKey(Change change) {
        return "a JOIN with %s that is not on the partition key".formatted(change.input());
    }

    /** Takes what is known of a matched pair, and of each side's row when it stands alone. */
    private List<List<Value>> outcomes(List<Value> matched, List<Value> leftAlone, List<Value> rightAlone) {
        return switch (join.getType()) {
            case INNER, CROSS, IMPLICIT -> List.of(matched);
            case LEFT -> List.of(Rows.concat(leftAlone, right.lost("a key from the right side of a LEFT JOIN")));
            case RIGHT -> List.of(Rows.concat(left.lost("a key from the left side of a RIGHT JOIN"), rightAlone));
            case FULL -> List.of(matched, Rows.concat(leftAlone, nulls(right)), Rows.concat(nulls(left), rightAlone));
        };
    }

    /** The shared columns come first, once each, and belong to neither side. */
    private Rows using(Rows both, List<Identifier> names) {
        List<List<Integer>> shared = names.stream()
                .map(name -> List.of(placeOf(name, left), left.fields().size() + placeOf(name, right)))
                .toList();
        List<Integer> others = IntStream.range(0, both.fields().size())
                .filter(place -> shared.stream().noneMatch(pair -> pair.contains(place)))
                .boxed()
                .toList();
        Rows joined = joined(
                both,
                new Equalities(Lists.transform(
                        shared,
                        pair -> pair.stream()
                                .<Expression>map(FieldReference::new)
                                .toList())));
        List<Field> fields = Rows.concat(
                Lists.transform(shared, pair -> sharedField(Lists.transform(pair, both.fields()::get))),
                Lists.transform(others, both.fields()::get));
        return new Rows(fields, joined.changes())
                .changing(values -> Rows.concat(
                        IntStream.range(0, shared.size())
                                .mapToObj(place -> fields.get(place).kind() == Kind.OTHER
                                        ? new Lost("a JOIN on columns of different types")
                                        : sharedValue(Lists.transform(shared.get(place), values::get)))
                                .toList(),
                        Lists.transform(others, values::get)));
    }

    private static Field sharedField(List<Field> pair) {
        Kind kind = pair.getFirst().kind();
        return new Field(
                List.of(), pair.getFirst().name(), kind == pair.getLast().kind() ? kind : Kind.OTHER);
    }

    private Value sharedValue(List<Value> pair) {
        if (join.getType() != Join.Type.FULL) {
            return join.getType() == Join.Type.RIGHT ? pair.getLast() : pair.getFirst();
        }
        return pair.getFirst() instanceof Known one && pair.getLast() instanceof Known other
                ? Scalars.coalesce(List.of(one, other)).orElse(new Lost(FULL_USING))
                : new Lost(FULL_USING);
    }

    private List<Value> leftOf(List<Value> pair) {
        return pair.subList(0, left.fields().size());
    }

    private List<Value> rightOf(List<Value> pair) {
        return pair.subList(left.fields().size(), pair.size());
    }

    private static List<Value> nulls(Rows side) {
        return side.fields().stream()
                .<Value>map(field -> field.kind() == Kind.OTHER
                        ? new Lost("a FULL JOIN")
                        : new Known(field.kind().typed(Optional.empty()), field.kind()))
                .toList();
    }

    private static int placeOf(Identifier name, Rows side) {
        return side.find(name).orElseThrow(() -> new Unproved("the join column " + name));
    }
}
