package io.partita.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import io.partita.fake.Relation.Field;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the expressions that the pipeline and the sweep's models use, with SQL's rules for NULL. */
final class ExpressionParser {
    private static final Map<String, String> TYPES =
            Map.of("integer", "int", "bigint", "bigint", "varchar", "string", "timestamp", "timestamp");
    private static final Map<String, IntPredicate> COMPARISONS = Map.of(
            "=", order -> order == 0,
            "!=", order -> order != 0,
            "<", order -> order < 0,
            ">", order -> order > 0,
            ">=", order -> order >= 0);
    private static final Map<String, LongBinaryOperator> SUMS = Map.of("+", Math::addExact, "-", Math::subtractExact);
    private static final Map<String, LongBinaryOperator> PRODUCTS =
            Map.of("/", Math::divideExact, "%", (one, other) -> one % other);

    private final Tokens tokens;
    private final Supplier<Supplier<Relation>> subqueries;
    private boolean aggregates;

    ExpressionParser(Tokens tokens, Supplier<Supplier<Relation>> subqueries) {
        this.tokens = tokens;
        this.subqueries = subqueries;
    }

    /** Whether any expression so far has had an aggregate function in it. */
    boolean hasAggregated() {
        return aggregates;
    }

    Expression parse() {
        return connected(true, tokens.list("or", () -> connected(false, tokens.list("and", this::negation))));
    }

    /** @param decisive the value that settles the whole: true for OR, and false for AND */
    private static Expression connected(boolean decisive, List<Expression> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return Expression.of("boolean", scope -> {
            List<Object> values = parts.stream().map(part -> part.in(scope)).toList();
            boolean settled = values.contains(decisive);
            return (!settled && values.contains(null)) ? null : settled == decisive;
        });
    }

    private Expression negation() {
        return tokens.skip("not") ? unary("boolean", negation(), value -> !(Boolean) value) : comparison();
    }

    private Expression comparison() {
        Expression left = sum();
        if (tokens.skip("is", "null")) {
            return isNull(left);
        }
        if (tokens.skip("is", "not", "null")) {
            return unary("boolean", isNull(left), value -> !(Boolean) value);
        }
        if (tokens.skip("is", "distinct", "from")) {
            Expression right = sum();
            return Expression.of("boolean", scope -> !Objects.equals(left.in(scope), right.in(scope)));
        }
        if (tokens.peek(2).equals("select") && tokens.skip("in", "(")) {
            Supplier<Relation> rows = Suppliers.memoize(subqueries.get()::get);
            return closed(unary("boolean", left, value -> rows.get().rows().contains(List.of(value))));
        }
        if (tokens.skip("is", "not", "distinct", "from")) {
            Expression right = sum();
            return Expression.of("boolean", scope -> Objects.equals(left.in(scope), right.in(scope)));
        }
        if (tokens.skip("in")) {
            return connected(true, tokens.enclosed(() -> compared(left, "=", sum())));
        }
        if (tokens.skip("between")) {
            Expression least = sum();
            tokens.expect("and");
            return connected(false, List.of(compared(left, ">=", least), compared(sum(), ">=", left)));
        }
        return COMPARISONS.containsKey(tokens.peek(0)) ? compared(left, tokens.next(), sum()) : left;
    }

    private static Expression compared(Expression left, String sign, Expression right) {
        IntPredicate wanted = COMPARISONS.get(sign);
        return Expression.of(
                "boolean", binary(left, right, (one, other) -> wanted.test(Expression.compare(one, other))));
    }

    private Expression sum() {
        Expression left = product();
        while (SUMS.containsKey(tokens.peek(0))) {
            left = arithmetic(left, SUMS.get(tokens.next()), product());
        }
        return tokens.skip("||")
                ? Expression.of("string", binary(left, sum(), (one, other) -> (String) one + other))
                : left;
    }

    private Expression product() {
        Expression left = primary();
        while (PRODUCTS.containsKey(tokens.peek(0))) {
            left = arithmetic(left, PRODUCTS.get(tokens.next()), primary());
        }
        return left;
    }

    private static Expression arithmetic(Expression left, LongBinaryOperator operator, Expression right) {
        return left.alike(binary(left, right, (one, other) -> operator.applyAsLong((Long) one, (Long) other)));
    }

    private Expression primary() {
        String first = tokens.peek(0);
        if (first.startsWith("'")) {
            return Expression.constant("string", tokens.text());
        }
        if (!first.isEmpty() && Character.isDigit(first.charAt(0))) {
            long number = Long.parseLong(tokens.next());
            return Expression.constant(number > Integer.MAX_VALUE ? "bigint" : "int", number);
        }
        if (tokens.skip("(")) {
            return closed(parse());
        }
        if (tokens.skip("case")) {
            return cases();
        }
        String word = tokens.name();
        if (tokens.skip("(")) {
            return call(word);
        }
        return switch (first) {
            case "true", "false" -> Expression.constant("boolean", Boolean.valueOf(first));
            case "null" -> Expression.constant("unknown", null);
            case "date" ->
                Expression.constant(
                        first, LocalDate.parse(tokens.text()).atStartOfDay().toEpochSecond(ZoneOffset.UTC));
            case "timestamp" ->
                Expression.constant(
                        first,
                        OffsetDateTime.parse(tokens.text().replace(' ', 'T')).toEpochSecond());
            default -> tokens.skip(".") ? column(word, tokens.name()) : column("", word);
        };
    }

    static Expression column(String qualifier, String name) {
        return new Expression(
                name,
                scope -> scope.fields().get(scope.find(qualifier, name)).type(),
                scope -> scope.row().get(scope.find(qualifier, name)));
    }

    private Expression call(String function) {
        return switch (function) {
            case "cast" -> cast();
            case "transform" -> transform();
            case "row_number" -> rowNumber();
            case "count" -> count();
            case "count_if" -> countIf(closed(parse()));
            case "now" -> closed(Expression.constant("timestamp", 0L));
            default -> closed(applied(function, tokens.list(",", this::parse)));
        };
    }

    private Expression applied(String function, List<Expression> arguments) {
        Expression first = arguments.getFirst();
        Expression last = arguments.getLast();
        return switch (function) {
            case "coalesce" ->
                arguments.stream()
                        .reduce((one, other) -> chosen(isNull(one), other, one))
                        .orElseThrow();
            case "if" ->
                chosen(first, arguments.get(1), arguments.size() == 2 ? Expression.constant("unknown", null) : last);
            case "greatest" -> arithmetic(first, Math::max, last);
            case "fail" ->
                Expression.of("unknown", scope -> {
                    throw new QueryFailure("GENERIC_USER_ERROR", (String) first.in(scope));
                });
            // A text serves as its own digest.
            case "md5", "to_hex" -> first;
            case "nullif" ->
                first.alike(scope -> Objects.equals(first.in(scope), last.in(scope)) ? null : first.in(scope));
            case "length" -> unary("bigint", first, text -> (long) ((String) text).length());
            // The pipeline only ever chains these three, for which any hash of 64 bits will do.
            case "to_utf8", "from_big_endian_64" -> first;
            case "xxhash64" ->
                unary(
                        "bigint",
                        first,
                        text -> Hashing.farmHashFingerprint64()
                                .hashString((String) text, UTF_8)
                                .asLong());
            case "bitwise_and" -> arithmetic(first, (one, other) -> one & other, last);
            case "date_add" -> {
                tokens.require(first.in(null).equals("day"));
                yield arithmetic(
                        last, (date, days) -> date + Duration.ofDays(days).toSeconds(), arguments.get(1));
            }
            case "min" ->
                first.alike(aggregate(
                        first, values -> values.min(Expression::compare).orElse(null)));
            case "max" ->
                first.alike(aggregate(
                        first, values -> values.max(Expression::compare).orElse(null)));
            case "sum" ->
                Expression.of(
                        "bigint",
                        aggregate(
                                first,
                                values -> values.reduce((one, other) -> (Long) one + (Long) other)
                                        .orElse(null)));
            case "bool_or" -> first.alike(aggregate(first, values -> values.anyMatch(Boolean.TRUE::equals)));

            default -> throw new AssertionError("The fake engine has no function " + function);
        };
    }

    private Expression cast() {
        Expression value = parse();
        tokens.expect("as");
        String type = TYPES.get(tokens.next());
        tokens.require(type != null);
        tokens.skip("(", "3", ")");
        return closed(unary(type, value, given -> converted(given, type)));
    }

    static Object converted(Object value, String type) {
        try {
            return type.equals("string") ? value.toString() : (Object) Long.parseLong(value.toString());
        } catch (NumberFormatException e) {
            throw new QueryFailure("INVALID_CAST_ARGUMENT", "Cannot cast '" + value + "' to " + type);
        }
    }

    /** Only as a way to give one value a name: {@code transform(ARRAY[value], name -> result)[1]}. */
    private Expression transform() {
        tokens.expect("array", "[");
        Expression value = parse();
        tokens.expect("]", ",");
        List<Field> parameter = List.of(new Field("", tokens.name(), "string"));
        tokens.expect("->");
        Expression result = parse();
        tokens.expect(")", "[", "1", "]");
        return Expression.of("string", scope -> result.in(scope.under(parameter, Arrays.asList(value.in(scope)))));
    }

    Comparator<Scope> sortKey() {
        Comparator<Scope> rising = Comparator.comparing(parse()::in, Comparator.nullsLast(Expression::compare));
        return tokens.skip("desc") ? rising.reversed() : rising;
    }

    @SuppressWarnings("ReferenceEquality") // equal rows get numbers of their own
    private Expression rowNumber() {
        tokens.expect(")", "over", "(");
        List<Expression> partition = tokens.skip("partition", "by") ? tokens.list(",", this::parse) : List.of();
        Comparator<Scope> order = tokens.skip("order", "by") ? sortKey() : (_, _) -> 0;
        return closed(Expression.of(
                "bigint",
                scope -> 1
                        + scope.window().stream()
                                .filter(other ->
                                        Select.values(partition, other).equals(Select.values(partition, scope)))
                                .sorted(order)
                                .takeWhile(other -> other.row() != scope.row())
                                .count()));
    }

    private Expression cases() {
        if (!tokens.skip("when")) {
            tokens.expect("else");
            Expression otherwise = parse();
            tokens.expect("end");
            return otherwise;
        }
        Expression condition = parse();
        tokens.expect("then");
        return chosen(condition, parse(), cases());
    }

    private static Expression chosen(Expression condition, Expression then, Expression otherwise) {
        return new Expression(
                "_col",
                scope -> (otherwise.type().apply(scope).equals("unknown") ? then : otherwise)
                        .type()
                        .apply(scope),
                scope -> (condition.holds(scope) ? then : otherwise).in(scope));
    }

    private static Expression isNull(Expression value) {
        return Expression.of("boolean", scope -> value.in(scope) == null);
    }

    private Expression countIf(Expression condition) {
        return Expression.of(
                "bigint",
                tokens.skip("over", "(", ")")
                        ? scope ->
                                scope.window().stream().filter(condition::holds).count()
                        : aggregate(
                                condition,
                                values -> values.filter(Boolean.TRUE::equals).count()));
    }

    private Expression count() {
        if (tokens.skip("*", ")", "over", "(", ")")) {
            return Expression.of("bigint", scope -> (long) scope.window().size());
        }
        boolean distinct = tokens.skip("distinct");
        Expression counted = closed(tokens.skip("*") ? Expression.TRUE : parse());
        return Expression.of("bigint", aggregate(counted, values -> (distinct ? values.distinct() : values).count()));
    }

    private Function<Scope, Object> aggregate(Expression argument, Function<Stream<Object>, Object> function) {
        aggregates = true;
        return scope -> function.apply(scope.group().stream().map(argument::in).filter(Objects::nonNull));
    }

    private Expression closed(Expression inner) {
        tokens.expect(")");
        return inner;
    }

    private static Expression unary(String type, Expression argument, UnaryOperator<Object> function) {
        return Expression.of(type, scope -> argument.in(scope) instanceof Object value ? function.apply(value) : null);
    }

    private static Function<Scope, Object> binary(
            Expression left, Expression right, BiFunction<Object, Object, Object> function) {
        return scope -> left.in(scope) instanceof Object one && right.in(scope) instanceof Object other
                ? function.apply(one, other)
                : null;
    }
}
