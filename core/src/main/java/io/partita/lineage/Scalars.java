package io.partita.lineage;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.lineage.Value.Known;
import io.partita.lineage.Value.Lost;
import io.trino.sql.tree.ArithmeticBinaryExpression;
import io.trino.sql.tree.BooleanLiteral;
import io.trino.sql.tree.Cast;
import io.trino.sql.tree.CoalesceExpression;
import io.trino.sql.tree.ComparisonPredicate;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Extract;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GenericLiteral;
import io.trino.sql.tree.IfExpression;
import io.trino.sql.tree.IntervalLiteral;
import io.trino.sql.tree.IsNullPredicate;
import io.trino.sql.tree.LogicalExpression;
import io.trino.sql.tree.LongLiteral;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.NullIfExpression;
import io.trino.sql.tree.NullLiteral;
import io.trino.sql.tree.Predicated;
import io.trino.sql.tree.SearchedCaseExpression;
import io.trino.sql.tree.SimpleCaseExpression;
import io.trino.sql.tree.StringLiteral;
import io.trino.sql.tree.WhenClause;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what is known of an expression from what is known of the columns. What it does not list is not known. */
record Scalars(Rows rows, List<Value> columns) {
    private static final int MAX_SQL_LENGTH = 2000;
    private static final int MAX_EXCERPT_LENGTH = 60;

    /** Knows each column as itself, which gives an expression's kind, and one spelling for all that are the same. */
    static Scalars plain(Rows rows) {
        return new Scalars(
                rows,
                IntStream.range(0, rows.fields().size())
                        .<Value>mapToObj(place ->
                                new Known("#" + place, rows.fields().get(place).kind()))
                        .toList());
    }

    static String excerpt(Expression expression) {
        return Column.oneLine(expression.toString(), MAX_EXCERPT_LENGTH);
    }

    Kind kindOf(Expression expression) {
        if (expression instanceof Cast cast) {
            return Kind.of(cast.getType().toString());
        }
        if (expression instanceof FunctionCall call && call.getName().toString().equals("date")) {
            return Kind.DATE;
        }
        return of(expression) instanceof Known known ? known.kind() : Kind.OTHER;
    }

    Value of(Expression expression) {
        Optional<Integer> column = rows.find(expression);
        if (column.isPresent()) {
            return columns.get(column.get());
        }
        return translate(expression)
                .filter(value -> !(value instanceof Known known)
                        || (known.kind() != Kind.OTHER && known.sql().length() <= MAX_SQL_LENGTH))
                .orElseGet(() -> new Lost("the expression " + excerpt(expression)));
    }

    private Optional<Value> translate(Expression expression) {
        return switch (expression) {
            case StringLiteral _ -> constant(expression, Kind.TEXT);
            case LongLiteral _ -> constant(expression, Kind.NUMBER);
            case BooleanLiteral _ -> constant(expression, Kind.BOOLEAN);
            case GenericLiteral literal -> constant(expression, kindOfLiteral(literal));
            case Cast cast when cast.getExpression() instanceof NullLiteral -> constant(cast, kindOf(cast));
            case Cast cast -> given(List.of(cast.getExpression()), parts -> cast(cast, parts.getFirst()));
            case Extract extract ->
                given(
                        List.of(extract.getExpression()),
                        parts -> call(extract.getField().name(), parts));
            case FunctionCall call
            when call.getWindow().isEmpty() && !call.hasNamedArguments() ->
                given(call.argumentValues(), parts -> call(call.getName().toString(), parts));
            case CoalesceExpression coalesce -> given(coalesce.getOperands(), Scalars::coalesce);
            case ArithmeticBinaryExpression sum
            when sum.getRight() instanceof IntervalLiteral interval ->
                exact("(%s " + sum.getOperator().getValue() + " " + interval + ")", List.of(sum.getLeft()));
            case ArithmeticBinaryExpression sum ->
                exact(
                                "(%s " + sum.getOperator().getValue().replace("%", "%%") + " %s)",
                                List.of(sum.getLeft(), sum.getRight()))
                        .filter(value -> !(value instanceof Known known) || known.kind() == Kind.NUMBER);
            case NullIfExpression nullIf -> exact("nullif(%s, %s)", List.of(nullIf.getFirst(), nullIf.getSecond()));
            case IfExpression choice ->
                choice(List.of(choice.getCondition(), choice.getTrueValue()), choice.getFalseValue());
            case SearchedCaseExpression choice ->
                choice(
                        choice.getWhenClauses().stream()
                                .flatMap(when -> Stream.of(when.getOperand(), when.getResult()))
                                .toList(),
                        choice.getDefaultValue());
            case SimpleCaseExpression choice
            when choice.getWhenClauses().stream().allMatch(when -> when.getMatch() instanceof WhenClause.Operand) ->
                choice(
                        choice.getWhenClauses().stream()
                                .flatMap(when ->
                                        Stream.of(equality(choice.getOperand(), when.getOperand()), when.getResult()))
                                .toList(),
                        choice.getDefaultValue());
            case LogicalExpression logic ->
                given(logic.getTerms(), parts -> condition(parts, " " + logic.getOperator() + " ", ""));
            case Predicated test
            when test.getPredicate() instanceof ComparisonPredicate comparison ->
                given(
                        List.of(test.getValue(), comparison.getRight()),
                        parts -> condition(parts, " " + comparison.getOperator().getValue() + " ", ""));
            case Predicated test
            when test.getPredicate() instanceof IsNullPredicate isNull ->
                given(
                        List.of(test.getValue()),
                        parts -> condition(parts, "", isNull.isNegated() ? " IS NOT NULL" : " IS NULL"));
            default -> Optional.empty();
        };
    }

    /** Applies a rule if all the parts are known. Otherwise the first that is lost says why. */
    private Optional<Value> given(List<Expression> parts, Function<List<Known>, Optional<Value>> rule) {
        List<Value> values = parts.stream().map(this::of).toList();
        return values.stream().filter(Lost.class::isInstance).findFirst().or(() -> {
            List<Known> known = values.stream().map(Known.class::cast).toList();
            return known.stream().anyMatch(part -> part.kind() == Kind.OTHER) ? Optional.empty() : rule.apply(known);
        });
    }

    /** An operation whose parts are all of the kind of its result. */
    private Optional<Value> exact(String format, List<Expression> parts) {
        return given(
                parts,
                known -> alike(known)
                        .filter(_ -> settle(known, Grain.EXACT))
                        .map(kind -> new Known(
                                format.formatted(known.stream().map(Known::sql).toArray()), kind)));
    }

    /** Takes conditions and their results by turns. */
    private Optional<Value> choice(List<Expression> branches, Optional<Expression> otherwise) {
        List<Expression> rest = otherwise.filter(value -> !(value instanceof NullLiteral)).stream()
                .toList();
        String format =
                "CASE" + " WHEN %s THEN %s".repeat(branches.size() / 2) + " ELSE %s".repeat(rest.size()) + " END";
        return given(
                Rows.concat(branches, rest),
                known -> alike(IntStream.range(0, known.size())
                                .filter(place -> place % 2 == 1 || place == branches.size())
                                .mapToObj(known::get)
                                .toList())
                        .filter(_ -> settle(known, Grain.EXACT))
                        .map(kind -> new Known(
                                format.formatted(known.stream().map(Known::sql).toArray()), kind)));
    }

    private static Expression equality(Expression one, Expression other) {
        NodeLocation place = other.getLocation().orElseThrow();
        return new Predicated(place, one, new ComparisonPredicate(place, ComparisonPredicate.Operator.EQUAL, other));
    }

    /** With a zone, a timestamp can equal one of another day. */
    private static Kind kindOfLiteral(GenericLiteral literal) {
        Kind kind = Kind.of(literal.getType());
        return kind != Kind.TIMESTAMP || literal.getValue().matches("[\\d-]+( [\\d:.]+)?") ? kind : Kind.OTHER;
    }

    private static Optional<Value> constant(Expression literal, Kind kind) {
        return Optional.of(new Known(literal.toString(), kind));
    }

    private static Optional<Value> condition(List<Known> parts, String between, String after) {
        return settle(parts, Grain.EXACT)
                ? Optional.of(new Known(joined(parts, between, "(", after + ")"), Kind.BOOLEAN))
                : Optional.empty();
    }

    /** A timestamp's text shows its precision, which is not known, and a lower precision may round it into another day. */
    private static Optional<Value> cast(Cast cast, Known value) {
        String type = cast.getType().toString();
        Kind kind = Kind.of(type);
        String sql = "%s(%s AS %s)".formatted(cast.isSafe() ? "TRY_CAST" : "CAST", value.sql(), type);
        if (type.equalsIgnoreCase("timestamp(6)") && value.grain() != Grain.EXACT) {
            return Optional.of(new Known(sql, kind, value.grain()));
        }
        return value.grain().settles(kind == Kind.DATE ? Grain.DAY : Grain.EXACT)
                        && !(value.kind() == Kind.TIMESTAMP && kind == Kind.TEXT)
                ? Optional.of(new Known(sql, kind))
                : Optional.empty();
    }

    private static Optional<Value> call(String name, List<Known> arguments) {
        String function = name.toLowerCase(Locale.ROOT);
        return Functions.resultOf(function, arguments)
                .filter(_ -> settle(arguments, Functions.needs(function, arguments)))
                .map(kind -> new Known(joined(arguments, ", ", function + "(", ")"), kind));
    }

    static Optional<Value> coalesce(List<Known> operands) {
        List<Known> telling = operands.stream()
                .filter(operand -> !operand.sql().equals(operand.kind().typed(Optional.empty())))
                .distinct()
                .toList();
        return alike(operands).flatMap(kind -> switch (telling.size()) {
            case 0 -> Optional.of(operands.getFirst());
            case 1 -> Optional.of(telling.getFirst());
            default ->
                Optional.<Value>of(new Known(joined(telling, ", ", "coalesce(", ")"), kind))
                        .filter(_ -> settle(telling, Grain.EXACT));
        });
    }

    private static Optional<Kind> alike(List<Known> values) {
        Kind first = values.getFirst().kind();
        return Optional.of(first).filter(_ -> values.stream().allMatch(value -> value.kind() == first));
    }

    private static boolean settle(List<Known> values, Grain needed) {
        return values.stream().allMatch(value -> value.grain().settles(needed));
    }

    private static String joined(List<Known> parts, String between, String before, String after) {
        return parts.stream().map(Known::sql).collect(joining(between, before, after));
    }
}
