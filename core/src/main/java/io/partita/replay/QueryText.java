package io.partita.replay;

import io.partita.base.SqlTokens;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a statement is from how it opens. */
public final class QueryText {
    private static final Set<String> READ_ONLY = Set.of("select", "with", "values", "show", "describe", "desc");
    private static final Set<String> TAKE_NO_COMMENT = Set.of("alter", "drop", "msck", "optimize", "vacuum");
    private static final Set<String> HIVE_VERBS = Set.of("alter", "drop", "msck", "show", "describe", "desc");
    private static final Set<String> HIVE_CREATES = Set.of("external", "database", "schema");

    /** In Hive's grammar a backslash escapes a quote, and double quotes make a text. */
    private static final Pattern HIVE_QUOTE_OR_COMMENT = Pattern.compile(
            "('(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`)|--[^\\r\\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);

    private QueryText() {}

    public static boolean isReadOnly(String sql) {
        SqlTokens tokens = SqlTokens.of(sql);
        while (tokens.hasNext() && tokens.peek().is("(")) {
            tokens.next();
        }
        return sees(tokens, READ_ONLY);
    }

    /** False for the statements that Athena has been seen to refuse after a comment, and dbt-athena sends without. */
    static boolean takesComment(String sql) {
        return !sees(SqlTokens.of(sql), TAKE_NO_COMMENT);
    }

    /**
     * Drops the comments and white space that Athena might misread. For Hive's grammar it knows no block comments, and
     * folds runs of white space, line breaks included, so that an indented line joins the comment above it.
     */
    static String cleaned(String sql) {
        SqlTokens tokens = SqlTokens.of(sql);
        if (tokens.skip("create") ? sees(tokens, HIVE_CREATES) : sees(tokens, HIVE_VERBS)) {
            return HIVE_QUOTE_OR_COMMENT
                    .matcher(sql)
                    .replaceAll(found -> found.group(1) == null ? " " : "$1")
                    .strip();
        }
        return takesComment(sql)
                ? sql.stripLeading()
                : sql.substring(tokens.peek().start());
    }

    private static boolean sees(SqlTokens tokens, Set<String> keywords) {
        return tokens.hasNext() && keywords.stream().anyMatch(tokens.peek()::is);
    }
}
