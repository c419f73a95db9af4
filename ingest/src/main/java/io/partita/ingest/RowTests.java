package io.partita.ingest;

import com.google.common.collect.Iterables;
import io.partita.ingest.FilteredRows.Value;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Turns conditions into tests of the row in hand. */
record RowTests(Function<Term, Value> values) {
    BooleanSupplier test(RowCondition condition) {
        return switch (condition) {
            case RowCondition.All(List<RowCondition> parts) -> decidedBy(false, parts);
            case RowCondition.Any(List<RowCondition> parts) -> decidedBy(true, parts);
            case RowCondition.Not(RowCondition of) -> {
                BooleanSupplier inner = test(of);
                yield () -> !inner.getAsBoolean();
            }
            case RowCondition.IsNull(Term of) -> {
                Value value = values.apply(of);
                yield () -> value.get() == null;
            }
            case RowCondition.Compares compares -> {
                Value left = values.apply(compares.left());
                Value right = values.apply(compares.right());
                yield () -> compares.operator().holds(left.get(), right.get());
            }
            case RowCondition.Matches matches -> {
                Value value = values.apply(matches.of());
                BoundedPattern pattern = new BoundedPattern(matches.pattern(), matches.place());
                yield () -> value.get() instanceof String text && pattern.isFoundIn(text);
            }
        };
    }

    private BooleanSupplier decidedBy(boolean outcome, List<RowCondition> parts) {
        List<BooleanSupplier> tests = parts.stream().map(this::test).toList();
        return () -> Iterables.any(tests, test -> test.getAsBoolean() == outcome) == outcome;
    }
}
