package io.partita.local.glue;

import io.partita.local.gateway.AwsError;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words, literals and signs of a partition expression, read from left to right. */
final class FilterTokens {
    private static final Pattern TOKEN = Pattern.compile("\\G\\s*+('(?:[^']++|'')*+'|\"[^\"]*+\"|`[^`]*+`"
            + "|[-+]?\\d++(?:\\.\\d++)?(?!\\w)|[\\p{L}\\w]++|<>|!=|<=|>=|[=<>(),])");

    private final String expression;
    private final Deque<String> remaining = new ArrayDeque<>();

    FilterTokens(String expression) {
        this.expression = expression;
        Matcher token = TOKEN.matcher(expression);
        int end = 0;
        while (token.find()) {
            remaining.add(token.group(1));
            end = token.end();
        }
        if (!expression.substring(end).isBlank()) {
            throw unsupported();
        }
    }

    /** Takes the next token if it is this keyword or sign. */
    boolean accept(String expected) {
        boolean found = expected.equalsIgnoreCase(remaining.peek());
        if (found) {
            remaining.remove();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw unsupported();
        }
    }

    void expectEnd() {
        if (!remaining.isEmpty()) {
            throw unsupported();
        }
    }

    String next() {
        if (remaining.isEmpty()) {
            throw unsupported();
        }
        return remaining.remove();
    }

    String name() {
        String token = next();
        return token.startsWith("`") || token.startsWith("\"") ? unquote(token) : token;
    }

    String literal() {
        String token = next();
        if (token.startsWith("'")) {
            return unquote(token).replace("''", "'");
        }
        if (token.startsWith("\"")) {
            return unquote(token);
        }
        if (token.matches("[-+]?[\\d.]+")) {
            return token;
        }
        throw unsupported();
    }

    AwsError unsupported() {
        return GlueErrors.invalidInput("Unsupported expression: " + expression);
    }

    private static String unquote(String token) {
        return token.substring(1, token.length() - 1);
    }
}
