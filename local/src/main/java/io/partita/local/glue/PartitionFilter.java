package io.partita.local.glue;

import static java.util.stream.Collectors.joining;

import io.partita.local.gateway.AwsError;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The {@code Expression} of {@code GetPartitions}: a SQL-like condition on a partition's values. */
final class PartitionFilter {
    private final FilterTokens tokens;
    private final List<PartitionKey> keys;
    private final Set<PartitionKey> used = new HashSet<>();

    private PartitionFilter(String expression, List<PartitionKey> keys) {
        this.tokens = new FilterTokens(expression);
        this.keys = keys;
    }

    /** A filter that, like Glue's, throws on meeting a value that does not fit the type of a key that it reads. */
    static Predicate<List<String>> strict(String expression, List<PartitionKey> keys) {
        if (expression.isBlank()) {
            return _ -> true;
        }
        PartitionFilter filter = new PartitionFilter(expression, keys);
        Predicate<List<String>> condition = filter.disjunction();
        filter.tokens.expectEnd();
        return values -> {
            filter.checkTypes(values);
            return condition.test(values);
        };
    }

    /**
     * A filter for the query engine, which lets through whatever it cannot judge. The engine filters again itself, and
     * does not escape the quotes in its literals, so that even a doubled quote cannot be trusted.
     */
    static Predicate<List<String>> lenient(String expression, List<PartitionKey> keys) {
        Predicate<List<String>> strict;
        try {
            strict = strict(expression.contains("''") ? "" : expression, keys);
        } catch (AwsError e) {
            return _ -> true;
        }
        return values -> {
            try {
                return strict.test(values);
            } catch (AwsError e) {
                return true;
            }
        };
    }

    private void checkTypes(List<String> values) {
        if (values.size() != keys.size()) {
            throw new AwsError("InvalidStateException", "Partition " + values + " does not fit the table's keys.");
        }
        for (PartitionKey key : used) {
            if (!key.accepts(values.get(key.position()))) {
                throw new AwsError("InvalidStateException", key.mismatch(values.get(key.position())));
            }
        }
    }

    private Predicate<List<String>> disjunction() {
        Predicate<List<String>> condition = conjunction();
        while (tokens.accept("or")) {
            condition = condition.or(conjunction());
        }
        return condition;
    }

    private Predicate<List<String>> conjunction() {
        Predicate<List<String>> condition = term();
        while (tokens.accept("and")) {
            condition = condition.and(term());
        }
        return condition;
    }

    private Predicate<List<String>> term() {
        if (tokens.accept("not")) {
            return term().negate();
        }
        if (tokens.accept("(")) {
            Predicate<List<String>> inner = disjunction();
            tokens.expect(")");
            return inner;
        }
        PartitionKey key = PartitionKey.named(tokens.name(), keys);
        key.checkComparable();
        used.add(key);
        Predicate<String> test = tokens.accept("not") ? test(key).negate() : test(key);
        return values -> test.test(values.get(key.position()));
    }

    private Predicate<String> test(PartitionKey key) {
        return switch (tokens.next().toLowerCase(Locale.ROOT)) {
            case "=" -> comparison(key, order -> order == 0);
            case "<>", "!=" -> comparison(key, order -> order != 0);
            case "<" -> comparison(key, order -> order < 0);
            case "<=" -> comparison(key, order -> order <= 0);
            case ">" -> comparison(key, order -> order > 0);
            case ">=" -> comparison(key, order -> order >= 0);
            case "between" -> between(key);
            case "in" -> membership(key);
            case "like" -> like(tokens.literal());
            case "is" -> nullTest();
            default -> throw tokens.unsupported();
        };
    }

    private Predicate<String> comparison(PartitionKey key, IntPredicate wanted) {
        String literal = tokens.literal();
        if (!key.accepts(literal)) {
            throw GlueErrors.invalidInput(key.mismatch(literal));
        }
        return value -> wanted.test(key.compare(value, literal));
    }

    private Predicate<String> between(PartitionKey key) {
        Predicate<String> lower = comparison(key, order -> order >= 0);
        tokens.expect("and");
        return lower.and(comparison(key, order -> order <= 0));
    }

    private Predicate<String> membership(PartitionKey key) {
        tokens.expect("(");
        Predicate<String> any = comparison(key, order -> order == 0);
        while (tokens.accept(",")) {
            any = any.or(comparison(key, order -> order == 0));
        }
        tokens.expect(")");
        return any;
    }

    /** Glue stores no nulls: to it, Hive's marker for one is text like any other. */
    private Predicate<String> nullTest() {
        boolean negated = tokens.accept("not");
        tokens.expect("null");
        return _ -> negated;
    }

    private static Predicate<String> like(String pattern) {
        String regex = pattern.codePoints()
                .mapToObj(character -> switch (character) {
                    case '%' -> ".*";
                    case '_' -> ".";
                    default -> Pattern.quote(Character.toString(character));
                })
                .collect(joining());
        return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    }
}
