package io.partita.project.load;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.ingest.Filtering;
import io.partita.ingest.RowCondition;
import io.partita.ingest.RowCondition.Operator;
import io.partita.ingest.Term;
import io.partita.ingest.ValueType;
import io.partita.project.load.WhereTokens.Kind;
import io.partita.project.load.WhereTokens.Token;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Parses the {@code where} of a row filter, and checks it against the columns. NOT binds tighter than AND, and AND than OR. */
final class Where {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_CHARACTERS = 200_000;

    /** One side of a comparison: a column, or else a value of some type. */
    private record Operand(Token token, Filtering.@Nullable Output column, ValueType type) {}

    private final Filtering given;
    private final WhereTokens tokens;

    Where(LocatedSection filter, Filtering given) {
        if (filter.settings().requiredText("where").length() > MAX_CHARACTERS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: 'where' is longer than the limit of %d characters. Filter in a model"
                            .formatted(filter.settings().place(), MAX_CHARACTERS));
        }
        this.given = given;
        this.tokens = new WhereTokens(filter);
    }

    RowCondition parse() {
        RowCondition condition = any(0);
        if (tokens.peek().kind() != Kind.END) {
            throw tokens.error(tokens.peek(), "expected AND, OR or the end");
        }
        return condition;
    }

    private RowCondition any(int depth) {
        return joined("OR", () -> joined("AND", () -> single(depth), RowCondition.All::new), RowCondition.Any::new);
    }

    private RowCondition joined(
            String word, Supplier<RowCondition> part, Function<List<RowCondition>, RowCondition> join) {
        List<RowCondition> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (skip(word));
        return parts.size() == 1 ? parts.getFirst() : join.apply(parts);
    }

    private RowCondition single(int depth) {
        if (depth > MAX_DEPTH) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: brackets and NOT are nested deeper than the limit of %d levels"
                            .formatted(tokens.place(tokens.peek()), MAX_DEPTH));
        }
        if (!isColumn(tokens.peek()) && skip("NOT")) {
            return new RowCondition.Not(single(depth + 1));
        }
        if (skip("(")) {
            RowCondition inner = any(depth + 1);
            expect(")", "AND, OR or a closing bracket");
            return inner;
        }
        Operand left = operand();
        if (skip("IS")) {
            boolean negated = skip("NOT");
            expect("NULL", "NULL");
            RowCondition isNull = new RowCondition.IsNull(columnOf(left).term());
            return negated ? new RowCondition.Not(isNull) : isNull;
        }
        return skip("REGEXP") ? matches(left) : comparison(left);
    }

    private RowCondition matches(Operand left) {
        Filtering.Output column = columnOf(left);
        Token pattern = tokens.take();
        if (column.type() != ValueType.STRING) {
            throw tokens.error(left.token, RowFilter.misfit(column, "REGEXP"));
        }
        if (pattern.kind() != Kind.TEXT) {
            throw tokens.error(pattern, "expected a regular expression in single quotes");
        }
        try {
            return new RowCondition.Matches(column.term(), RubyPatterns.inJava(pattern.text()), tokens.place(pattern));
        } catch (PatternSyntaxException e) {
            throw tokens.error(pattern, "this is no regular expression: " + e.getDescription());
        }
    }

    private RowCondition comparison(Operand left) {
        Token sign = tokens.take();
        Operator operator = RowFilter.operator(sign.text())
                .filter(_ -> isBare(sign))
                .orElseThrow(() -> tokens.error(
                        sign, "expected =, !=, <, <=, >, >=, START_WITH, END_WITH, INCLUDE, REGEXP or IS"));
        Operand right = operand();
        if ((left.column == null) == (right.column == null)) {
            throw tokens.error(
                    right.token,
                    "a comparison has a column on one side, and a value on the other. Put text in single quotes");
        }
        Filtering.Output column = columnOf(left.column == null ? right : left);
        if (!operator.accepts(column.type())) {
            throw tokens.error(sign, RowFilter.misfit(column, sign.text()));
        }
        return left.column == null
                ? new RowCondition.Compares(value(left, column), operator, column.term())
                : new RowCondition.Compares(column.term(), operator, value(right, column));
    }

    private Operand operand() {
        Token token = tokens.take();
        if (isColumn(token)) {
            Filtering.Output column = given.find(token.text())
                    .orElseThrow(() -> tokens.error(token, Filters.unknown(given, token.text())));
            return new Operand(token, column, column.type());
        }
        if (is(token, "TIMESTAMP")
                && Set.of(Kind.TEXT, Kind.NUMBER).contains(tokens.peek().kind())) {
            return new Operand(tokens.take(), null, ValueType.TIMESTAMP);
        }
        if (is(token, "TRUE") || is(token, "FALSE")) {
            return new Operand(token, null, ValueType.BOOLEAN);
        }
        return switch (token.kind()) {
            case TEXT -> new Operand(token, null, ValueType.STRING);
            case NUMBER -> new Operand(token, null, ValueType.NUMERIC);
            default ->
                throw tokens.error(
                        token,
                        is(token, "NULL")
                                ? "test for null with IS NULL or IS NOT NULL"
                                : "expected a column or a value");
        };
    }

    /** A time may be a text or a number of seconds, with or without the word TIMESTAMP. */
    private Term value(Operand value, Filtering.Output column) {
        ValueType type = column.type();
        boolean fits = switch (type) {
            case TIMESTAMP, DATETIME, DATE -> value.type != ValueType.BOOLEAN;
            case LONG, DOUBLE, NUMERIC -> value.type == ValueType.NUMERIC;
            case BOOLEAN, STRING, JSON -> value.type == type;
        };
        if (!fits) {
            throw tokens.error(
                    value.token, "'%s' is a %s column, and this is not a %s".formatted(column.name(), type, type));
        }
        TimeOptions times =
                value.token.kind() == Kind.NUMBER ? new TimeOptions("%s", ZoneOffset.UTC, null) : TimeOptions.USUAL;
        return RowFilter.operand(type, value.token.text(), times)
                .orElseThrow(() -> tokens.error(value.token, "expected " + times.expected(type)));
    }

    private Filtering.Output columnOf(Operand operand) {
        if (operand.column == null) {
            throw tokens.error(operand.token, "expected a column");
        }
        return operand.column;
    }

    /** Embulk's keywords are in capitals, so a column may be named timestamp. Without such a column, any case will do. */
    private boolean isColumn(Token token) {
        if (token.kind() != Kind.WORD) {
            return token.kind() == Kind.QUOTED_NAME;
        }
        return !token.text().matches("(?i)NOT|NULL|TIMESTAMP|TRUE|FALSE")
                || (!token.text().matches("[A-Z]+|true|false")
                        && given.find(token.text()).isPresent());
    }

    private boolean skip(String word) {
        boolean found = is(tokens.peek(), word);
        if (found) {
            tokens.take();
        }
        return found;
    }

    private void expect(String word, String expected) {
        if (!skip(word)) {
            throw tokens.error(tokens.peek(), "expected " + expected);
        }
    }

    private static boolean is(Token token, String word) {
        return isBare(token) && token.text().equalsIgnoreCase(word);
    }

    private static boolean isBare(Token token) {
        return token.kind() == Kind.WORD || token.kind() == Kind.SIGN;
    }
}
