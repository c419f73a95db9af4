package io.partita.base;

import com.google.common.collect.AbstractIterator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads SQL piece by piece, without its comments and white space. A quote or comment left open runs to the end. */
public final class SqlTokens extends AbstractIterator<SqlTokens.Token> {
    public enum Kind {
        /** A keyword, a number or a name without quotes. */
        WORD,
        QUOTED_NAME,
        TEXT,
        /** Any other character. */
        SIGN
    }

    /** One piece. Its value is in lower case and without quotes, and is empty for a text. */
    public record Token(Kind kind, String value, int start, int end) {
        /** Whether it is this keyword or sign, given in lower case. */
        public boolean is(String spelling) {
            return kind != Kind.QUOTED_NAME && value.equals(spelling);
        }

        public boolean isName() {
            return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
        }
    }

    private final String sql;
    private int at;

    private SqlTokens(String sql) {
        this.sql = sql;
    }

    public static SqlTokens of(String sql) {
        return new SqlTokens(sql);
    }

    /** Passes the next token if it is this keyword or sign. */
    public boolean skip(String spelling) {
        if (!hasNext() || !peek().is(spelling)) {
            return false;
        }
        next();
        return true;
    }

    @Override
    protected @Nullable Token computeNext() {
        skipGap();
        if (at == sql.length()) {
            return endOfData();
        }
        int start = at;
        char first = sql.charAt(at++);
        if ("'\"`".indexOf(first) >= 0) {
            return quoted(start, String.valueOf(first));
        }
        boolean word = isWordPart(first);
        while (word && at < sql.length() && isWordPart(sql.charAt(at))) {
            at++;
        }
        return new Token(word ? Kind.WORD : Kind.SIGN, sql.substring(start, at).toLowerCase(Locale.ROOT), start, at);
    }

    private Token quoted(int start, String quote) {
        skipPast(quote);
        while (sql.startsWith(quote, at)) {
            at++;
            skipPast(quote);
        }
        if (quote.equals("'")) {
            return new Token(Kind.TEXT, "", start, at);
        }
        String name = sql.substring(start + 1, Math.max(start + 1, at - 1)).replace(quote + quote, quote);
        return new Token(Kind.QUOTED_NAME, name.toLowerCase(Locale.ROOT), start, at);
    }

    private void skipGap() {
        while (at < sql.length()) {
            if (sql.startsWith("--", at)) {
                while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
                    at++;
                }
            } else if (sql.startsWith("/*", at)) {
                at += 2;
                skipPast("*/");
            } else if (Character.isWhitespace(sql.charAt(at))) {
                at++;
            } else {
                return;
            }
        }
    }

    private void skipPast(String end) {
        int found = sql.indexOf(end, at);
        at = found < 0 ? sql.length() : found + end.length();
    }

    private static boolean isWordPart(char character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }
}
