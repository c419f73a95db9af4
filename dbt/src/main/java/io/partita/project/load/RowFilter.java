package io.partita.project.load;

import io.partita.ingest.Filtering;
import io.partita.ingest.RowCondition;
import io.partita.ingest.RowCondition.Operator;
import io.partita.ingest.Term;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The filter {@code row}, with the meaning that embulk-filter-row gives it. */
final class RowFilter {
    private enum Joint {
        AND,
        OR
    }

    private RowFilter() {}

    static RowCondition condition(LocatedSection section, Filtering given, Consumer<String> warn) {
        Settings filter = section.settings();
        if (filter.has("where")) {
            Options.ignoring(filter, "condition conditions", "'where' takes its place", warn);
            return new Where(section, given).parse();
        }
        if (!filter.has("conditions")) {
            throw filter.error("it needs 'where', such as: where: id > 0");
        }
        List<RowCondition> parts = section.sections("conditions").stream()
                .map(entry -> entry(filter, entry.settings(), given))
                .toList();
        return filter.choice("condition", Joint.class).orElse(Joint.AND) == Joint.AND
                ? new RowCondition.All(parts)
                : new RowCondition.Any(parts);
    }

    static Optional<Operator> operator(String written) {
        return Optional.ofNullable(
                switch (written.toUpperCase(Locale.ROOT)) {
                    case "=", "==" -> Operator.EQUAL;
                    case "!=", "<>" -> Operator.UNEQUAL;
                    case "<" -> Operator.LESS;
                    case "<=" -> Operator.AT_MOST;
                    case ">" -> Operator.GREATER;
                    case ">=" -> Operator.AT_LEAST;
                    case "START_WITH", "STARTSWITH" -> Operator.START_WITH;
                    case "END_WITH", "ENDSWITH" -> Operator.END_WITH;
                    case "INCLUDE", "CONTAINS" -> Operator.INCLUDE;
                    default -> null;
                });
    }

    /** What a column is compared with. A long is compared exactly, with a fraction too, and a date as its midnight in UTC. */
    static Optional<Term.Constant> operand(ValueType column, String text, TimeOptions times) {
        return times.constant(column == ValueType.DATE ? ValueType.DATETIME : column, text)
                .or(() -> column == ValueType.LONG ? Term.Constant.of(ValueType.NUMERIC, text) : Optional.empty());
    }

    static String misfit(Filtering.Output column, String operator) {
        return "'%s' is a %s column, which %s cannot test. Use the filter typecast first"
                .formatted(column.name(), column.type(), operator);
    }

    private static RowCondition entry(Settings filter, Settings entry, Filtering given) {
        Options.allowOnly(entry, "column operator argument not" + TimeOptions.KEYS);
        Filtering.Output column = Filters.column(entry, given, entry.requiredText("column"));
        String written = entry.text("operator").orElse("==").strip();
        RowCondition condition = switch (written.toUpperCase(Locale.ROOT)) {
            case "IS NULL" -> new RowCondition.IsNull(column.term());
            case "IS NOT NULL" -> new RowCondition.Not(new RowCondition.IsNull(column.term()));
            default -> {
                Operator operator = operator(written)
                        .orElseThrow(() -> entry.invalid(
                                "operator",
                                "one of ==, !=, <, <=, >, >=, start_with, end_with, include, IS NULL and IS NOT NULL"));
                if (!operator.accepts(column.type())) {
                    throw entry.error(misfit(column, written));
                }
                TimeOptions times = TimeOptions.of(filter, entry);
                String argument =
                        entry.text("argument").orElseThrow(() -> entry.error("'argument' is missing. Add it"));
                yield new RowCondition.Compares(
                        column.term(),
                        operator,
                        operand(column.type(), argument, times)
                                .orElseThrow(() -> entry.invalid("argument", times.expected(column.type()))));
            }
        };
        return entry.flag("not").orElse(false) ? new RowCondition.Not(condition) : condition;
    }
}
