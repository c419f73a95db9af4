package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.AbstractIterator;
import java.util.ArrayList;
import java.util.List;
import org.embulk.util.csv.CsvTokenizer;
import org.embulk.util.csv.EndOfFileInQuotedFieldException;
import org.embulk.util.csv.InvalidCsvFormatException;
import org.embulk.util.csv.QuotedFieldLengthLimitExceededException;
import org.jspecify.annotations.Nullable;

/** Cuts lines into cells with Embulk's own tokenizer. An empty cell without quotes is null. */
final class CsvRows {
    /** The tokenizer takes a NUL for the end of a line, so it gets this instead, which no decoded text can hold. */
    private static final String HIDDEN_NUL = "\uD800\uD800";

    private final String file;
    private final Lines lines;
    private final CsvDialect dialect;
    private final CsvTokenizer tokenizer;
    private final List<@Nullable String> cells = new ArrayList<>();
    private String text = "";
    private boolean hidesNul;
    private boolean quoted;
    private long line;

    CsvRows(String file, Lines lines, CsvDialect dialect, String delimiter, boolean trim, long skipLines) {
        this.file = file;
        this.lines = lines;
        this.dialect = dialect;
        CsvTokenizer.Builder builder = CsvTokenizer.builder(delimiter)
                .setQuote(requireNonNullElse(dialect.quote(), CsvTokenizer.NO_QUOTE))
                .setEscape(requireNonNullElse(dialect.escape(), CsvTokenizer.NO_ESCAPE))
                .setNewline("\n")
                .setMaxQuotedFieldLength(dialect.maxQuoted());
        this.tokenizer = (trim ? builder.enableTrimIfNotQuoted() : builder).build(new AbstractIterator<>() {
            @Override
            protected @Nullable String computeNext() {
                String next = lines.next();
                if (next == null) {
                    return endOfData();
                }
                text = next;
                hidesNul |= next.indexOf(0) >= 0;
                return hidesNul ? next.replace("\0", HIDDEN_NUL) : next;
            }
        });
        boolean more = true;
        while (more && lines.number() < skipLines) {
            more = lines.next() != null;
        }
    }

    /** Where the row that was given last starts. */
    long line() {
        return line;
    }

    /** Whether any of its cells has quotes. */
    boolean isQuoted() {
        return quoted;
    }

    /** The next row that is no comment, or null after the last. */
    @Nullable
    String @Nullable [] next() {
        lines.endRecord();
        while (tokenizer.nextRecord(false)) {
            line = lines.number();
            if (dialect.commentMarker() instanceof String marker && text.startsWith(marker)) {
                tokenizer.skipCurrentLine();
            } else {
                lines.startRecord(line);
                return cut();
            }
        }
        return null;
    }

    private @Nullable String[] cut() {
        cells.clear();
        quoted = false;
        try {
            while (tokenizer.hasNextColumn()) {
                String cell = tokenizer.nextColumnOrNull();
                cells.add(hidesNul && cell != null ? cell.replace(HIDDEN_NUL, "\0") : cell);
                quoted |= tokenizer.wasQuotedColumn();
            }
        } catch (InvalidCsvFormatException e) {
            String cause = switch (e) {
                case EndOfFileInQuotedFieldException _ -> "opens a quoted value that is never closed";
                case QuotedFieldLengthLimitExceededException _ ->
                    "opens a quoted value that is longer than max_quoted_size_limit";
                default -> "has text after a closing quote";
            };
            throw new UnreadableFile(
                    file,
                    "line %d %s. Write a quote inside a value twice%s"
                            .formatted(
                                    line,
                                    cause,
                                    dialect.escape() == null
                                            ? ""
                                            : "; if a backslash before a quote is plain text, set escape: null"));
        }
        return cells.toArray(new String[cells.size()]);
    }
}
