package io.partita.local.athena.ddl;

import java.util.regex.Pattern;

/**
 * Athena folds each run of two or more white space characters into a space before Hive reads a statement. So a
 * {@code --} comment ends only at a line break that stands alone.
 */
final class HiveComments {
    private static final Pattern QUOTE_OR_COMMENT = Pattern.compile(
            "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|/\\*.*?\\*/|(--(?:\\s{2,}+|[^\\r\\n])*+)",
            Pattern.DOTALL);

    private HiveComments() {}

    /** Turns all that Hive takes for a line comment into spaces, so that positions hold. */
    static String blanked(String sql) {
        return QUOTE_OR_COMMENT
                .matcher(sql)
                .replaceAll(
                        found -> found.group(1) == null ? "$0" : found.group().replaceAll("\\S", " "));
    }
}
