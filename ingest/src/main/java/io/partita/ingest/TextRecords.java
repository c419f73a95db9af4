package io.partita.ingest;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records of one file, as text. */
sealed interface TextRecords permits CsvRecords, JsonRecords {
    int MAX_COLUMNS = 10_000;

    /**
     * A column that the file names itself.
     *
     * @param written its name in the file, which may be blank or repeated
     * @param type STRING if its values are known not to be numbers, and JSON if they nest; otherwise null
     */
    record Heading(String name, String written, @Nullable ValueType type) {}

    interface Visitor {
        void visit(long line, int column, String text);
    }

    List<Heading> headings();

    /** Whether it would have the form of a table even without rows. */
    boolean hasHeader();

    String delimiter();

    /** Gives every record, with a text for each field or a problem. */
    void read(Extent extent, List<Field> fields, Notes notes, Consumer<Row> rows);

    /** Gives the values of the sound records, and warns of nothing. */
    default void scan(Extent extent, List<Field> fields, Visitor visitor) {
        read(extent, fields, new Notes(), row -> {
            for (int column = 0; row.problem() == null && column < fields.size(); column++) {
                if (row.texts().get(column) instanceof String text) {
                    visitor.visit(row.line(), column, text);
                }
            }
        });
    }
}
