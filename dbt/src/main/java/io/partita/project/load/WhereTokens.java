package io.partita.project.load;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.partita.base.PartitaException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words, numbers, texts and signs of a {@code where}, given one by one. */
final class WhereTokens {
    private static final Pattern BARE = Pattern.compile(
            "(?<number>-?\\d++(?:\\.\\d++)?)|(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+)|<>|[<>!=]=|[<>=()]");
    private static final String ESCAPES = "btnfr\"'\\";
    private static final String ESCAPED = "\b\t\n\f\r\"'\\";
    private static final int SHOWN = 30;

    enum Kind {
        WORD,
        QUOTED_NAME,
        TEXT,
        NUMBER,
        SIGN,
        END
    }

    /** The text is without its quotes and escapes. */
    record Token(Kind kind, String text, int offset) {}

    private final LocatedSection filter;
    private final String source;
    private final Matcher bare;
    private int at;
    private Token next;

    WhereTokens(LocatedSection filter) {
        this.filter = filter;
        this.source = filter.settings().requiredText("where");
        this.bare = BARE.matcher(source);
        this.next = read();
    }

    Token peek() {
        return next;
    }

    Token take() {
        Token taken = next;
        next = read();
        return taken;
    }

    String place(Token token) {
        return filter.placeIn("where", token.offset);
    }

    PartitaException error(Token token, String message) {
        return error(token.offset, message);
    }

    private PartitaException error(int offset, String message) {
        String rest = source.substring(offset).lines().findFirst().orElse("");
        return new PartitaException("%s (%s): %s"
                .formatted(
                        filter.placeIn("where", offset),
                        rest.isEmpty() ? "the end" : Ascii.truncate(rest, SHOWN, "..."),
                        message));
    }

    private Token read() {
        int end = at;
        while (at < source.length() && CharMatcher.whitespace().matches(source.charAt(at))) {
            at++;
        }
        int start = at;
        if (start == source.length()) {
            return new Token(Kind.END, "", end);
        }
        char first = source.charAt(start);
        if (first == '\'' || first == '"') {
            return new Token(first == '"' ? Kind.QUOTED_NAME : Kind.TEXT, quoted(first), start);
        }
        if (!bare.region(start, source.length()).lookingAt()) {
            throw error(
                    start,
                    "this sign means nothing here. Put text in single quotes, and a column's name in double quotes");
        }
        at = bare.end();
        return new Token(
                bare.group("number") != null ? Kind.NUMBER : bare.group("word") != null ? Kind.WORD : Kind.SIGN,
                bare.group(),
                start);
    }

    private String quoted(char quote) {
        int start = at++;
        StringBuilder text = new StringBuilder();
        while (at < source.length() && source.charAt(at) != '\n') {
            char character = source.charAt(at++);
            if (character == quote) {
                return text.toString();
            }
            if (character == '\\' && at < source.length()) {
                int escape = ESCAPES.indexOf(source.charAt(at++));
                if (escape < 0) {
                    throw error(at - 2, "this is no escape. Write a backslash twice, in a regular expression too");
                }
                character = ESCAPED.charAt(escape);
            }
            text.append(character);
        }
        throw error(start, "this quote is never closed. Write a quote inside a text as \\" + quote);
    }
}
