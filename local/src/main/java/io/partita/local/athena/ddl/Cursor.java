package io.partita.local.athena.ddl;

import com.google.common.base.Splitter;
import io.partita.local.athena.query.Dialect;
import io.partita.local.athena.query.Escapes;
import io.partita.local.athena.query.Position;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.SqlToken;
import io.partita.local.gateway.AwsError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads the tokens of a statement in order. Whatever is not as expected is refused, with its line and column. */
final class Cursor {
    private final String sql;
    private final List<SqlToken> tokens;
    private int next;

    Cursor(String sql) {
        this.sql = sql;
        tokens = Dialect.HIVE.tokens(sql);
    }

    /** Whether these keywords or symbols, separated by spaces, come next. */
    boolean sees(String phrase) {
        List<String> words = Splitter.on(' ').splitToList(phrase);
        return next + words.size() <= tokens.size()
                && IntStream.range(0, words.size())
                        .allMatch(index -> tokens.get(next + index).is(words.get(index)));
    }

    boolean sees(SqlToken.Kind kind) {
        return next < tokens.size() && tokens.get(next).kind() == kind;
    }

    /** Passes the phrase, if it comes next. */
    boolean accept(String phrase) {
        boolean seen = sees(phrase);
        if (seen) {
            next += Splitter.on(' ').splitToList(phrase).size();
        }
        return seen;
    }

    /** Reads what the phrase introduces, if it comes next. */
    <T> Optional<T> after(String phrase, Supplier<T> reader) {
        return accept(phrase) ? Optional.of(reader.get()) : Optional.empty();
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw unexpected("'" + phrase + "'");
        }
    }

    void expectEnd() {
        if (next < tokens.size()) {
            throw unexpected("<EOF>");
        }
    }

    /** A name, bare or in backticks, in lower case as Glue stores it. */
    String identifier() {
        String name = sees(SqlToken.Kind.QUOTED)
                ? inside(take(SqlToken.Kind.QUOTED, "<identifier>")).replace("``", "`")
                : bareName();
        return name.toLowerCase(Locale.ROOT);
    }

    List<String> qualifiedName() {
        return separated(".", this::identifier);
    }

    String string() {
        return Escapes.resolve(inside(take(SqlToken.Kind.STRING, "<string>")));
    }

    int integer() {
        if (sees(SqlToken.Kind.NUMBER) && tokens.get(next).text().length() > 9) {
            throw unexpected("a smaller <integer>");
        }
        return Integer.parseInt(take(SqlToken.Kind.NUMBER, "<integer>"));
    }

    /** A partition's value as Glue stores it, whether it is written as text, a date, a number or a truth value. */
    String constant() {
        if (accept("DATE") || accept("TIMESTAMP") || sees(SqlToken.Kind.STRING)) {
            return string();
        }
        if (sees("TRUE") || sees("FALSE")) {
            return identifier();
        }
        String whole = (accept("-") ? "-" : "") + take(SqlToken.Kind.NUMBER, "<constant>");
        return whole
                + after(".", () -> "." + take(SqlToken.Kind.NUMBER, "<integer>"))
                        .orElse("");
    }

    <T> List<T> separated(String separator, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        do {
            items.add(reader.get());
        } while (accept(separator));
        return items;
    }

    <T> List<T> parenthesized(Supplier<T> reader) {
        expect("(");
        List<T> items = separated(",", reader);
        expect(")");
        return items;
    }

    /** A list such as {@code ('a' = '1', 'b' = '2')}. */
    Map<String, String> properties() {
        return pairs(this::string, this::string);
    }

    /** A list such as {@code (day = '2026-01-01', hour = 3)}. */
    Map<String, String> partitionSpec() {
        return pairs(this::identifier, this::constant);
    }

    /** Passes all that is left, and returns it as it was written. */
    String rest() {
        String rest = sql.substring(tokens.get(next - 1).end());
        next = tokens.size();
        return rest;
    }

    /** Athena hands some statements on Hive tables to a parser that knows no block comments. */
    void failOnBlockComment() {
        if (sql.stripLeading().startsWith("/*")) {
            throw new QueryFailure("SYNTAX_ERROR", "line 1:0 cannot recognize input near '/' '*'");
        }
    }

    /** Refuses a statement that opens with a comment. */
    void expectNoLeadingComment() {
        if (!sql.substring(0, tokens.getFirst().start()).isBlank()) {
            throw Refusals.malformed("line 1:1: " + tokens.getFirst().text() + " cannot follow a comment");
        }
    }

    /** Whether a name in backticks comes next, and a dot after it. */
    boolean seesQuotedQualifier() {
        return sees(SqlToken.Kind.QUOTED)
                && next + 1 < tokens.size()
                && tokens.get(next + 1).is(".");
    }

    AwsError unexpected(String expected) {
        boolean ended = next == tokens.size();
        return Refusals.malformed("%s: mismatched input '%s'. Expecting: %s"
                .formatted(
                        Position.of(sql, ended ? sql.length() : tokens.get(next).start()),
                        ended ? "<EOF>" : tokens.get(next).text(),
                        expected));
    }

    private Map<String, String> pairs(Supplier<String> key, Supplier<String> value) {
        Map<String, String> pairs = new LinkedHashMap<>();
        parenthesized(() -> {
                    String name = key.get();
                    expect("=");
                    return Map.entry(name, value.get());
                })
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
    }

    private String bareName() {
        if (sees(SqlToken.Kind.WORD) && tokens.get(next).text().startsWith("_")) {
            throw unexpected("<identifier>; a name that starts with an underscore needs backticks");
        }
        return take(SqlToken.Kind.WORD, "<identifier>");
    }

    private String take(SqlToken.Kind kind, String description) {
        if (!sees(kind)) {
            throw unexpected(description);
        }
        return tokens.get(next++).text();
    }

    private static String inside(String quoted) {
        return quoted.substring(1, quoted.length() - 1);
    }
}
