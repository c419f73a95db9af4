package io.partita.ingest;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records of one file, as text. */
sealed interface Records permits CsvRecords, JsonRecords {
    /**
     * A column that the file names itself.
     *
     * @param written its name in the file, which may be blank or repeated
     * @param type STRING if its values are known not to be numbers, and JSON if they nest; otherwise null
     */
    record Heading(String name, String written, @Nullable ValueType type) {}

    List<Heading> headings();

    /** Whether it would have the form of a table even without rows. */
    boolean hasHeader();

    /** Whether commas separate values, so that they are unlikely to be decimal marks. */
    boolean isCommaDelimited();

    /** Gives every record, with a text for each field or a problem. */
    void read(TextFile.Extent extent, List<Field> fields, Notes notes, Consumer<Row> rows);
}
