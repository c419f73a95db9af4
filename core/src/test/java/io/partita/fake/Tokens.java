package io.partita.fake;

import io.partita.base.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pieces of one statement, for the fake engine's parsers. Words are in lower case, and quotes stay on. */
final class Tokens {
    private static final Pattern TOKEN =
            Pattern.compile("\\s+|--.*|('(?:[^']++|'')*+'|\"[^\"]*\"|`[^`]*`)|(\\w+|->|>=|!=|\\|\\||\\S)");

    private final String sql;
    private final String database;
    private final List<String> tokens = new ArrayList<>();
    private int at;

    /** @param database the one in which a table's bare name lies */
    Tokens(String sql, String database) {
        this.sql = sql;
        this.database = database;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group(1) != null) {
                tokens.add(token.group(1));
            } else if (token.group(2) != null) {
                tokens.add(token.group(2).toLowerCase(Locale.ROOT));
            }
        }
    }

    /** Empty past the end. */
    String peek(int ahead) {
        return at + ahead < tokens.size() ? tokens.get(at + ahead) : "";
    }

    String next() {
        require(at < tokens.size());
        return tokens.get(at++);
    }

    /** Passes these tokens if they all come next. */
    boolean skip(String... expected) {
        for (int ahead = 0; ahead < expected.length; ahead++) {
            if (!peek(ahead).equals(expected[ahead])) {
                return false;
            }
        }
        at += expected.length;
        return true;
    }

    void expect(String... expected) {
        require(skip(expected));
    }

    String name() {
        String token = next();
        boolean quoted = token.startsWith("\"") || token.startsWith("`");
        require(quoted || Character.isLetter(token.charAt(0)));
        return quoted ? token.substring(1, token.length() - 1) : token;
    }

    String text() {
        String token = next();
        require(token.startsWith("'"));
        return token.substring(1, token.length() - 1).replace("''", "'");
    }

    TableName table() {
        List<String> parts = list(".", this::name);
        return new TableName(parts.size() == 1 ? database : parts.get(parts.size() - 2), parts.getLast());
    }

    <T> List<T> list(String separator, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (skip(separator));
        return items;
    }

    /** A list with commas, in parentheses. */
    <T> List<T> enclosed(Supplier<T> item) {
        expect("(");
        List<T> items = list(",", item);
        expect(")");
        return items;
    }

    /** An error is thrown, not an exception, so that the pipeline cannot take it for a failed query. */
    void require(boolean understood) {
        if (!understood) {
            throw new AssertionError("The fake engine does not understand this near '%s %s':\n%s"
                    .formatted(at == 0 ? "" : peek(-1), peek(0), sql));
        }
    }
}
