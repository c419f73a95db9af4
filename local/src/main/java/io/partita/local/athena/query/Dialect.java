package io.partita.local.athena.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Athena's two grammars, which differ even in how they quote names and text. */
public enum Dialect {
    /** Queries, CTAS, INSERT and views. */
    TRINO("(?:\\d+\\.\\d*|\\.\\d+|\\d+)(?:[eE][+-]?\\d+)?\\w*", "'(?:[^']++|'')*+'", "\"(?:[^\"]++|\"\")*+\"|`[^`]*+`"),
    /** All other DDL. Double quotes make text here, not names. */
    HIVE("\\d+\\b", "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"", "`(?:[^`]++|``)*+`");

    private static final String BLANKS_AND_COMMENTS = "\\s+|--[^\\r\\n]*|/\\*.*?\\*/";

    private final Pattern pattern;

    Dialect(String number, String string, String quoted) {
        pattern = Pattern.compile(
                "%s|(?<NUMBER>%s)|(?<WORD>\\w+)|(?<STRING>%s)|(?<QUOTED>%s)|(?<SYMBOL>.)"
                        .formatted(BLANKS_AND_COMMENTS, number, string, quoted),
                Pattern.DOTALL);
    }

    /** All but blanks and comments. This never fails: what is not understood is a symbol, for a parser to refuse. */
    public List<SqlToken> tokens(String sql) {
        List<SqlToken> tokens = new ArrayList<>();
        Matcher match = pattern.matcher(sql);
        while (match.find()) {
            for (SqlToken.Kind kind : SqlToken.Kind.values()) {
                if (match.start(kind.name()) >= 0) {
                    tokens.add(new SqlToken(kind, match.group(), match.start()));
                }
            }
        }
        return tokens;
    }

    /** The text up to its closing semicolon, if it has one. A second statement is refused. */
    public String singleStatement(String sql) {
        List<SqlToken> tokens = tokens(sql);
        Optional<SqlToken> semicolon =
                tokens.stream().filter(token -> token.is(";")).findFirst();
        if (semicolon.isPresent() && !semicolon.get().equals(tokens.getLast())) {
            throw Refusals.malformed("Only one sql statement is allowed. Got: " + sql);
        }
        return semicolon.map(token -> sql.substring(0, token.start())).orElse(sql);
    }
}
