package io.partita.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** Reads files of text columns. */
final class Tables {
    static final CsvDialect EMBULK =
            new CsvDialect(",", '"', '\\', null, null, null, null, false, false, Integer.MAX_VALUE);

    private Tables() {}

    static ReadOptions options(CsvDialect csv, ReadOptions.Rule... rules) {
        return new ReadOptions(
                csv,
                "",
                ReadOptions.Spelling.UNKNOWN,
                Set.of(rules),
                Long.MAX_VALUE,
                new ReadOptions.Advice("section", "types", "extra", "finer"));
    }

    static void read(FileBytes source, ReadOptions options, Field field, Consumer<Row> rows) {
        List<Binding> columns = List.of(Binding.of(field));
        new TableFile(source, options, columns, new Notes()).read(columns, rows);
    }

    /** For each row of one column, its value or its problem. */
    static List<Object> read(byte[] content, ReadOptions options, Field field) {
        List<Object> values = new ArrayList<>();
        read(
                FileBytes.of("f", content),
                options,
                field,
                row -> values.add(row.problem() == null ? row.values().getFirst() : row.problem()));
        return values;
    }

    static List<Object> texts(byte[] content) {
        return read(content, options(EMBULK), Field.of("column", ValueType.STRING));
    }

    static byte[] gzip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
