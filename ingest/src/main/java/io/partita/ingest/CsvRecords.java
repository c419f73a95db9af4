package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.partita.ingest.ReadOptions.Rule;
import io.partita.ingest.TextRecords.Heading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, with each field taken from its place. */
final class CsvRecords implements TextRecords {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand |sub)?totals?:?\\s*");
    private static final int LETTERS = 26;

    private final TextFile text;
    private final ReadOptions options;
    private final CsvDialect dialect;
    private final CsvLayout layout;
    private final List<Heading> headings;
    private final boolean allowsExtra;
    private final boolean blankIsNull;

    /** Takes the columns' names, or none if the header is to give them. */
    CsvRecords(TextFile text, ReadOptions options, Set<String> names, Notes notes) {
        this.text = text;
        this.options = options;
        this.dialect = requireNonNull(options.csv());
        this.layout = CsvLayout.of(text, options, names, notes);
        this.headings = layout.header() instanceof Cells header ? name(header) : List.of();
        this.allowsExtra = dialect.allowExtraColumns() || options.has(Rule.IGNORE_UNKNOWN);
        this.blankIsNull = options.has(Rule.BLANK_IS_NULL);
        if (names.isEmpty() && layout.header() instanceof Cells header) {
            checkHeader(header, notes);
        }
    }

    @Override
    public String delimiter() {
        return layout.delimiter();
    }

    @Override
    public List<Heading> headings() {
        return headings;
    }

    @Override
    public boolean hasHeader() {
        return layout.headed();
    }

    @Override
    public void read(Extent extent, List<Field> fields, Notes notes, Consumer<Row> rows) {
        Places places = Places.of(text, options, headings, fields, allowsExtra, notes);
        text.read(extent, lines -> {
            CsvRows reader =
                    new CsvRows(text.name(), lines, dialect, layout.delimiter(), layout.trim(), layout.skipLines());
            long empty = 0;
            String first = null;
            long last = 0;
            for (@Nullable String[] cells = reader.next(); cells != null; cells = reader.next()) {
                int filled = cells.length;
                while (filled > 0 && requireNonNullElse(cells[filled - 1], "").isBlank()) {
                    filled--;
                }
                // Quotes say that a cell is meant to be empty.
                boolean meant = reader.isQuoted() || (cells.length > 1 && options.has(Rule.KEEP_EMPTY_ROWS));
                if (filled == 0 && !(meant && cells.length >= places.width())) {
                    empty = empty == 0 && cells.length >= places.width() ? reader.line() : empty;
                    continue;
                }
                if (empty > 0) {
                    warn(notes, "empty", empty, "is empty; such rows are left out");
                }
                first = cells[0];
                last = reader.line();
                if (cells.length < places.width() && options.has(Rule.PAD_SHORT_ROWS)) {
                    warn(notes, "short", last, "has fewer values than the header, and the missing ones are null");
                }
                String problem = problem(cells, filled, places);
                rows.accept(Row.untyped(last, Arrays.asList(problem == null ? pick(cells, places) : cells), problem));
            }
            if (first != null && TOTAL.matcher(first).matches()) {
                warn(notes, "total", last, "looks like a row of totals, and is read like any other");
            }
            if (first != null
                    && places.width() == 1
                    && headings.size() == 1
                    && Delimiters.occursIn(headings.getFirst().written() + first, delimiter())) {
                warn(
                        notes,
                        "single",
                        last,
                        "has a single column when cut at %s. If it should have more, set 'delimiter'"
                                .formatted(Delimiters.describe(delimiter())));
            }
        });
    }

    private @Nullable String problem(@Nullable String[] cells, int filled, Places places) {
        if (!allowsExtra && places.hasStray(cells, filled)) {
            return " has %d values, not %d. Put quotes around a value that contains %s, or %s"
                    .formatted(
                            filled,
                            places.count(),
                            Delimiters.describe(delimiter()),
                            options.advice().extraValues());
        }
        if (cells.length < places.width() && !dialect.allowOptionalColumns() && !options.has(Rule.PAD_SHORT_ROWS)) {
            return " has %d of %d values, when cut at %s. Check the delimiter and skip_header_lines, or set allow_optional_columns"
                    .formatted(cells.length, places.width(), Delimiters.describe(delimiter()));
        }
        boolean repeats = layout.header() instanceof Cells header
                && filled > 1
                && header.all().getFirst().equals(cells[0])
                && header.all()
                        .subList(0, header.width())
                        .equals(Arrays.asList(cells).subList(0, filled));
        return repeats ? " repeats the header. Remove it" : null;
    }

    private @Nullable String[] pick(@Nullable String[] cells, Places places) {
        String nullString = dialect.nullString();
        @Nullable String[] texts = new String[places.count()];
        for (int field = 0; field < texts.length; field++) {
            int place = places.of(field);
            if (place >= 0 && place < cells.length) {
                String cell = nullString == null ? cells[place] : requireNonNullElse(cells[place], "");
                boolean none = cell == null
                        || cell.equals(nullString)
                        || (blankIsNull && (cell.isBlank() || cell.strip().equalsIgnoreCase("null")));
                texts[field] = none ? null : cell;
            }
        }
        return texts;
    }

    /** A column without a name gets one from its position, and a repeated name gets a number. */
    private List<Heading> name(Cells header) {
        if (header.width() > MAX_COLUMNS) {
            throw Notes.overLimit(text.name(), "it has more than the limit of %d columns", MAX_COLUMNS);
        }
        boolean keeps = options.has(Rule.KEEP_NAMES);
        Map<String, Integer> copies = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<Heading> named = new ArrayList<>();
        for (int index = 0; index < Math.min(MAX_COLUMNS, header.all().size()); index++) {
            String cell = header.all().get(index);
            String written = keeps ? CharMatcher.whitespace().trimAndCollapseFrom(cell, ' ') : Field.columnName(cell);
            String unnamed =
                    keeps ? Character.toString('a' + index % LETTERS).repeat(index / LETTERS + 1) : "c" + index;
            String base = written.isEmpty() ? unnamed : written;
            String name = base;
            while (copies.putIfAbsent(name, 1) != null) {
                name = base + "_" + copies.merge(base, 1, Integer::sum);
            }
            named.add(new Heading(name, written, null));
        }
        return named;
    }

    private void checkHeader(Cells header, Notes notes) {
        if (header.looksLikeData() || Integer.valueOf(0).equals(dialect.skipLines())) {
            if (!options.has(Rule.TRUST_HEADER)) {
                throw Notes.refusal(
                        text.name(),
                        "line %d is not a header, so the columns cannot be inferred. List them under %s",
                        header.line(),
                        options.advice().types());
            }
            warn(
                    notes,
                    "header",
                    header.line(),
                    "is taken as the header, but looks like data. Start the file with the names of its columns");
        }
    }

    private void warn(Notes notes, String kind, long line, String warning) {
        notes.add(kind, text.name(), "line %d %s", line, warning);
    }
}
