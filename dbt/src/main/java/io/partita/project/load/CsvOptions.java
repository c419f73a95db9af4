package io.partita.project.load;

import io.partita.ingest.CsvDialect;
import io.partita.project.Settings;
import org.jspecify.annotations.Nullable;

/** Reads the options of Embulk's CSV parser. */
final class CsvOptions {
    static final String KEYS = """
            delimiter quote escape skip_header_lines header_line null_string comment_line_marker trim_if_not_quoted
            allow_optional_columns allow_extra_columns max_quoted_size_limit quotes_in_quoted_fields""";

    private CsvOptions() {}

    static CsvDialect of(Settings parser) {
        if (parser.text("quotes_in_quoted_fields")
                .filter(rule -> !rule.equals("ACCEPT_ONLY_RFC4180_ESCAPED"))
                .isPresent()) {
            throw parser.invalid(
                    "quotes_in_quoted_fields",
                    "ACCEPT_ONLY_RFC4180_ESCAPED, as stray quotes leave open where a value ends");
        }
        Character quote = "".equals(parser.get("quote")) ? Character.valueOf('"') : character(parser, "quote", '"');
        String delimiter =
                parser.text("delimiter").map(text -> text.replace("\\t", "\t")).orElse(null);
        if (delimiter != null
                && (!delimiter.matches("[^\\r\\n]+") || (quote != null && delimiter.indexOf(quote) >= 0))) {
            throw parser.invalid("delimiter", "one or more characters, without the quote or a line break");
        }
        return new CsvDialect(
                delimiter,
                quote,
                character(parser, "escape", '\\'),
                parser.wholeNumber("skip_header_lines", 0, Integer.MAX_VALUE)
                        .or(() -> parser.flag("header_line").map(header -> header ? 1 : 0))
                        .orElse(null),
                parser.text("null_string").orElse(null),
                parser.text("comment_line_marker")
                        .filter(marker -> !marker.isEmpty())
                        .orElse(null),
                parser.flag("trim_if_not_quoted").orElse(null),
                parser.flag("allow_optional_columns").orElse(false),
                parser.flag("allow_extra_columns").orElse(false),
                parser.wholeNumber("max_quoted_size_limit", 1, Integer.MAX_VALUE)
                        .orElse(Integer.MAX_VALUE));
    }

    /** Null or empty text switches the character off. */
    private static @Nullable Character character(Settings parser, String key, char usual) {
        String text = parser.keys().contains(key) ? parser.text(key).orElse("") : String.valueOf(usual);
        if (text.length() > 1 || text.matches("[\\r\\n]")) {
            throw parser.invalid(key, "one character, or null");
        }
        return text.isEmpty() ? null : text.charAt(0);
    }
}
