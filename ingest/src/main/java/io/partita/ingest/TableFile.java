package io.partita.ingest;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.ingest.ColumnProfile.Cell;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One CSV or JSON file, read as typed rows in constant memory. Every method throws {@link PartitaException} for a fault
 * that is not confined to one row, and UncheckedIOException if the source fails.
 */
public final class TableFile {
    private final TextFile text;
    private final ReadOptions options;
    private final Notes notes;
    private final TextRecords records;
    private @Nullable ValueReader[] columns = {};
    private @Nullable FilteredRows filtered;
    private Row inHand = Row.untyped(0, List.of(), null);

    /**
     * Opens a file, and finds the table in it.
     *
     * @param known its columns, so that a row with their names is its header; none if it is to name them itself
     */
    public TableFile(FileBytes source, ReadOptions options, List<Binding> known, Notes notes) {
        Set<String> names = new HashSet<>();
        known.forEach(column -> names.add(column.field().columnName()));
        this.text = new TextFile(source, options);
        this.options = options;
        this.notes = notes;
        this.records =
                options.csv() == null ? new JsonRecords(text, options) : new CsvRecords(text, options, names, notes);
    }

    /** Whether it holds nothing at all. */
    public boolean isBlank() {
        return text.isBlank();
    }

    /** Whether it has a header, or JSON such as {@code []}, so that a lack of rows is no accident. */
    public boolean hasHeader() {
        return records.hasHeader();
    }

    /** What separates its values, which in JSON is a comma. */
    public String delimiter() {
        return records.delimiter();
    }

    /**
     * Columns that hold every value within the extent. A later value that does not fit is a bad row.
     *
     * @param declared gives a column, by its name, that is not to be inferred
     * @param format one more in which times may be written
     */
    public List<Binding> infer(
            Extent extent, Function<String, Optional<Binding>> declared, @Nullable TimeFormat format) {
        List<Inference> all = records.headings().stream()
                .map(heading -> new Inference(
                        heading, new ColumnProfile(), options, (cell, why) -> warn(heading.name(), cell, why)))
                .toList();
        List<Field> texts = all.stream()
                .map(column -> Field.of(column.heading().name(), ValueType.STRING))
                .toList();
        records.scan(
                extent, texts, (line, column, value) -> all.get(column).values().add(line, value, format));
        List<Inference> kept = all.stream().filter(this::isColumn).toList();
        ValueShape proof = delimiter().equals(",") ? ValueShape.SURE_DECIMAL_COMMA : ValueShape.DECIMAL_COMMA;
        boolean commas = options.spelling().decimalMark() == DecimalMark.COMMA
                || kept.stream()
                        .map(Inference::values)
                        .anyMatch(each -> each.all(ValueShape.COMMA_NUMBER) && each.any(proof));
        List<Field> rough = new ArrayList<>();
        for (Inference column : kept) {
            String name = column.heading().name();
            ValueType type = column.isNumeric(commas) ? ValueType.NUMERIC : ValueType.STRING;
            rough.add(declared.apply(name).map(Binding::field).orElse(Field.of(name, type)));
        }
        Notations notations = Notations.of(rough, options, records, extent);
        List<Binding> inferred = new ArrayList<>();
        for (Inference column : kept) {
            int index = inferred.size();
            Supplier<Binding> guess = () -> column.isNumeric(commas)
                    ? column.ofNumbers(example -> notations.markOf(index, example))
                    : column.ofOthers();
            inferred.add(declared.apply(column.heading().name()).orElseGet(guess));
        }
        return inferred;
    }

    /** Gives every row in order, the bad ones too. */
    public void read(List<Binding> bindings, Consumer<Row> rows) {
        List<Field> fields = bindings.stream().map(Binding::field).toList();
        Notations notations = Notations.of(fields, options, records, Extent.ALL);
        columns = new ValueReader[bindings.size()];
        for (int index = 0; index < columns.length; index++) {
            int column = index;
            Binding binding = bindings.get(column);
            Consumer<String> warn = warning -> warn(
                    binding.field().name(),
                    new Cell(inHand.line(), requireNonNull(inHand.texts().get(column))),
                    warning);
            columns[column] = binding.type() == null ? null : new ValueReader(binding, notations, column, warn);
        }
        records.read(Extent.ALL, fields, notes, row -> rows.accept(row.problem() == null ? typed(row, fields) : row));
    }

    /**
     * Gives the rows that pass some filters, and the bad ones.
     *
     * @param bindings one for each column that the filters give
     * @param leftOut is called for each other row
     */
    public void read(Filtering filtering, List<Binding> bindings, Consumer<Row> rows, Runnable leftOut) {
        FilteredRows filter = new FilteredRows(
                text.name(), filtering, bindings, fields -> Notations.of(fields, options, records, Extent.ALL), notes);
        filtered = filter;
        records.read(
                Extent.ALL,
                filtering.read(),
                notes,
                record -> Optional.ofNullable(record.problem() == null ? filter.typed(record) : record)
                        .ifPresentOrElse(rows, leftOut));
    }

    /** The zones and offsets that a column's timestamps named in the last reading. */
    public Set<ZoneId> zonesWritten(int column) {
        if (filtered != null) {
            return filtered.zonesWritten(column);
        }
        return columns[column] instanceof ValueReader values ? values.zonesWritten() : Set.of();
    }

    /** One that has neither a name nor a value is just a delimiter too many. */
    private boolean isColumn(Inference column) {
        String name = column.heading().name();
        String written = column.heading().written();
        boolean real = !written.isEmpty() || column.values().first != null;
        if (real && !name.equals(written)) {
            String why = written.isEmpty() ? "has no name" : "repeats the name " + Notes.quote(written);
            notes.add("name " + name, text.name(), "a column %s, and is read as %s", why, Notes.quote(name));
        }
        return real;
    }

    private Row typed(Row row, List<Field> fields) {
        inHand = row;
        List<@Nullable String> texts = row.texts();
        @Nullable Object[] values = new Object[columns.length];
        for (int column = 0; column < values.length; column++) {
            try {
                values[column] = columns[column] instanceof ValueReader reader ? reader.read(texts.get(column)) : null;
            } catch (BadValue why) {
                String problem = Row.describe(fields.get(column).name(), texts.get(column)) + " " + why.getMessage();
                if (why.stopsFile) {
                    throw Notes.refusal(text.name(), "line %d%s", row.line(), problem);
                }
                return Row.untyped(row.line(), texts, problem);
            }
        }
        return new Row(row.line(), texts, Arrays.asList(values), null);
    }

    private void warn(String column, Cell cell, String warning) {
        String kind = "column " + column;
        if (!notes.byKind().containsKey(kind)) {
            notes.add(kind, text.name(), "line %d, %s: %s %s", cell.line(), kind, Notes.quote(cell.text()), warning);
        }
    }
}
