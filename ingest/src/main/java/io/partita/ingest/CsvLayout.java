package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.partita.ingest.ReadOptions.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the table lies in one CSV file.
 *
 * @param skipLines the lines above the rows
 * @param header null if none was recognised by its names
 * @param headed whether there is a header, or a skipped line that is as wide as one
 */
record CsvLayout(
        String delimiter,
        boolean trim,
        long skipLines,
        @Nullable Cells header,
        boolean headed) {
    static final int MAX_TITLE_ROWS = 20;

    /** Takes the names of the columns, or none if the header is to give them. */
    static CsvLayout of(TextFile text, ReadOptions options, Set<String> names, Notes notes) {
        CsvDialect dialect = requireNonNull(options.csv());
        Optional<String> declared = Delimiters.declared(text);
        int above = declared.isPresent() ? 1 : 0;
        long skip = (long) above + requireNonNullElse(dialect.skipLines(), 0);
        long beforeHeader = Math.max(above, skip - 1);
        String delimiter = declared.or(() -> Optional.ofNullable(dialect.delimiter()))
                .orElseGet(() -> Delimiters.guess(text, dialect, beforeHeader, names));
        boolean trim = Boolean.TRUE.equals(dialect.trim());
        List<Cells> rows = Cells.sample(text, dialect, delimiter, trim, beforeHeader);
        Cells header = names.isEmpty() ? belowTitles(rows) : null;
        if (!names.isEmpty() && !options.has(Rule.IGNORE_HEADER)) {
            Stream<Cells> skipped = Cells.sample(text, dialect, delimiter, trim, above).stream()
                    .filter(row -> row.line() <= beforeHeader);
            header = naming(Stream.concat(skipped, rows.stream()).toList(), skip, names);
        }
        String file = text.name();
        Cells first = rows.isEmpty() ? new Cells(0, List.of()) : rows.getFirst();
        boolean skipsFullRow = !names.isEmpty() && first.line() == skip && first.width() >= names.size();
        if (skipsFullRow && first.looksLikeData() && !first.equals(header)) {
            notes.add(
                    "skip", file, "line %d is skipped as a header, but looks like data. Check skip_header_lines", skip);
        }
        if (header == null) {
            if (belowTitles(rows) instanceof Cells row && !row.equals(first) && row.line() > skip) {
                notes.add(
                        "skip", file, "line %d looks like a header, but is read. Check skip_header_lines", row.line());
            }
            return new CsvLayout(delimiter, trim, skip, null, skipsFullRow);
        }
        long line = header.line();
        if (line > skip && line > first.line()) {
            String title = Notes.quote(String.join("", first.all()));
            notes.add("title", file, "the header is on line %d, and the title above it (%s) is left out", line, title);
        }
        if (dialect.trim() == null && header.isSpaced()) {
            notes.add("spaces", file, "a space follows each delimiter, so values without quotes are trimmed");
            List<Cells> trimmed = Cells.sample(text, dialect, delimiter, true, line - 1);
            return new CsvLayout(
                    delimiter, true, Math.max(skip, line), trimmed.isEmpty() ? header : trimmed.getFirst(), true);
        }
        return new CsvLayout(delimiter, trim, Math.max(skip, line), header, true);
    }

    /**
     * The row with the most of the columns' names. A skipped row needs just one, and any other row most of them. The
     * search ends at the first row of data.
     */
    private static @Nullable Cells naming(List<Cells> rows, long skip, Set<String> names) {
        Cells best = null;
        for (Cells row : rows) {
            long count = row.countNames(names);
            boolean full = row.filled() * 2 > names.size();
            boolean enough = row.line() <= skip ? count > 0 && (full || row.line() == skip) : count * 2 > names.size();
            if (enough && (best == null || count > best.countNames(names))) {
                best = row;
            }
            if (row.line() > skip && (full || row.line() > skip + MAX_TITLE_ROWS)) {
                break;
            }
        }
        return best;
    }

    /** The first row, unless it and those after it are mostly empty, and are followed by a row of distinct names. */
    private static @Nullable Cells belowTitles(List<Cells> rows) {
        int width = rows.stream()
                .limit(MAX_TITLE_ROWS * 2)
                .mapToInt(Cells::width)
                .max()
                .orElse(0);
        return rows.stream()
                .limit(MAX_TITLE_ROWS + 1)
                .dropWhile(row -> isTitle(row, width))
                .findFirst()
                .filter(row -> !row.looksLikeData()
                        && row.filled() == width
                        && Set.copyOf(row.all()).size() >= width)
                .or(() -> rows.stream().findFirst())
                .orElse(null);
    }

    /** One bare name above two cells is more likely the header of a single column that has unquoted delimiters. */
    private static boolean isTitle(Cells row, int width) {
        String first = row.all().getFirst();
        return row.filled() * 2 <= width
                && !(width == 2 && (first.isBlank() || (row.all().size() == 1 && first.matches("\\w+"))));
    }
}
