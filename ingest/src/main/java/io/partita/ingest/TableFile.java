package io.partita.ingest;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One CSV or JSON file, read as typed rows in constant memory. Every method throws {@link UnreadableFile} for a fault
 * that is not confined to one row, and UncheckedIOException if the source fails.
 */
public final class TableFile {
    /**
     * What is known of columns before they are inferred.
     *
     * @param declared gives a column, by its name, that is not to be inferred
     * @param ofEmpty the type of a column without values
     * @param format of times, if they have one
     */
    public record Hints(
            Function<String, Optional<Binding>> declared,
            ValueType ofEmpty,
            @Nullable String format,
            ZoneId zone) {}

    private final TextFile text;
    private final ReadOptions options;
    private final Notes notes;
    private final Records records;
    private @Nullable Values[] columns = {};
    private Row inHand = Row.untyped(0, List.of(), null);

    private TableFile(Source source, ReadOptions options, Set<String> names, Notes notes) {
        this.text = new TextFile(source, options);
        this.options = options;
        this.notes = notes;
        this.records =
                options.csv() == null ? new JsonRecords(text, options) : new CsvRecords(text, options, names, notes);
    }

    /** A file whose columns are known. A row that has their names is its header, even below a title. */
    public static TableFile of(Source source, ReadOptions options, List<Binding> columns, Notes notes) {
        return new TableFile(
                source,
                options,
                columns.stream().map(column -> column.field().columnName()).collect(Collectors.toSet()),
                notes);
    }

    /** A file that names its columns itself. */
    public static TableFile selfDescribing(Source source, ReadOptions options, Notes notes) {
        return new TableFile(source, options, Set.of(), notes);
    }

    /** Whether it holds nothing at all, not even a header. */
    public boolean isBlank() {
        return text.isBlank();
    }

    /** Whether it has a header, or JSON such as {@code []}, so that a lack of rows is no accident. */
    public boolean hasHeader() {
        return records.hasHeader();
    }

    /** Null for JSON. */
    public @Nullable String delimiter() {
        return records instanceof CsvRecords csv ? csv.delimiter() : null;
    }

    /** Columns that hold every value of the file. */
    public List<Binding> inferFromAll(Hints hints) {
        return new Inference(text.name(), records, options, hints, notes).columns(TextFile.Extent.ALL);
    }

    /** Columns that hold the values in the first 256 KiB. A later value that does not fit is a bad row. */
    public List<Binding> inferFromStart(Hints hints) {
        return new Inference(text.name(), records, options, hints, notes).columns(TextFile.Extent.START);
    }

    /** Gives every row in order, the bad ones too. */
    public void read(List<Binding> bindings, Consumer<Row> rows) {
        List<Field> fields = bindings.stream().map(Binding::field).toList();
        Notations notations = Notations.of(
                fields,
                options,
                records.isCommaDelimited(),
                (extent, texts) -> records.read(extent, fields, new Notes(), texts));
        columns = new Values[bindings.size()];
        for (int index = 0; index < columns.length; index++) {
            int column = index;
            String name = fields.get(column).name();
            if (bindings.get(column).type() != null) {
                columns[column] = new Values(
                        bindings.get(column),
                        notations,
                        column,
                        warning -> notes.add(
                                "column " + name,
                                () -> "%s: line %d%s %s"
                                        .formatted(
                                                text.name(), inHand.line(), inHand.describe(column, name), warning)));
            }
        }
        records.read(
                TextFile.Extent.ALL,
                fields,
                notes,
                row -> rows.accept(row.problem() == null ? typed(row, fields) : row));
    }

    /** The zones and offsets that a column's timestamps named in the last reading. */
    public Set<ZoneId> zonesWritten(int column) {
        return columns[column] instanceof Values values ? Set.copyOf(values.zonesWritten()) : Set.of();
    }

    private Row typed(Row row, List<Field> fields) {
        inHand = row;
        @Nullable Object[] values = new Object[columns.length];
        for (int column = 0; column < values.length; column++) {
            try {
                values[column] = columns[column] instanceof Values reader
                        ? reader.read(row.texts().get(column))
                        : null;
            } catch (BadValue why) {
                String problem = row.describe(column, fields.get(column).name()) + " " + why.getMessage();
                if (why.stopsFile()) {
                    throw new UnreadableFile(text.name(), "line " + row.line() + problem);
                }
                return Row.untyped(row.line(), row.texts(), problem);
            }
        }
        return new Row(row.line(), row.texts(), Arrays.asList(values), null);
    }
}
