package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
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
        if (!names.isEmpty() && !options.has(ReadOptions.Rule.IGNORE_HEADER)) {
            header = naming(
                    Stream.concat(
                                    Cells.sample(text, dialect, delimiter, trim, above).stream()
                                            .filter(row -> row.line() <= beforeHeader),
                                    rows.stream())
                            .toList(),
                    skip,
                    names);
        }
        BiConsumer<String, String> warn = (kind, warning) -> notes.add(kind, () -> text.name() + ": " + warning);
        if (header == null) {
            warnOfUnskipped(rows, skip, warn);
        } else {
            if (header.line() > skip && rows.getFirst().line() < header.line()) {
                warn.accept(
                        "title",
                        "the header is on line %d, and the title above it (%s) is left out"
                                .formatted(
                                        header.line(),
                                        Notes.quote(
                                                String.join("", rows.getFirst().all()))));
            }
            if (dialect.trim() == null
                    && header.width() > 1
                    && header.all().subList(1, header.width()).stream().allMatch(cell -> cell.startsWith(" "))) {
                trim = true;
                header = Cells.sample(text, dialect, delimiter, trim, header.line() - 1).stream()
                        .findFirst()
                        .orElse(header);
                warn.accept(
                        "spaces",
                        "a space follows each delimiter, so spaces around values without quotes are left out");
            }
        }
        Optional<Cells> skipped =
                rows.stream().findFirst().filter(row -> row.line() == skip && row.width() >= names.size());
        if (!names.isEmpty()
                && (header == null || header.line() != skip)
                && skipped.filter(Cells::looksLikeData).isPresent()) {
            warn.accept(
                    "skipped",
                    "line %d is skipped as a header, but looks like data. Check skip_header_lines".formatted(skip));
        }
        return new CsvLayout(
                delimiter,
                trim,
                Math.max(skip, header == null ? 0 : header.line()),
                header,
                header != null || skipped.isPresent());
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
                        && row.all().stream()
                                        .filter(cell -> !cell.isBlank())
                                        .distinct()
                                        .count()
                                == width)
                .or(() -> rows.stream().findFirst())
                .orElse(null);
    }

    /** One bare name above two cells is more likely the header of a single column that has unquoted delimiters. */
    private static boolean isTitle(Cells row, int width) {
        String first = row.all().getFirst();
        return row.filled() * 2 <= width
                && !(width == 2 && (first.isBlank() || (row.all().size() == 1 && first.matches("\\w+"))));
    }

    private static void warnOfUnskipped(List<Cells> rows, long skip, BiConsumer<String, String> warn) {
        if (belowTitles(rows) instanceof Cells row && !row.equals(rows.getFirst()) && row.line() > skip) {
            warn.accept(
                    "unskipped",
                    "line %d looks like a header, and is read as a row. Check skip_header_lines".formatted(row.line()));
        }
    }
}
