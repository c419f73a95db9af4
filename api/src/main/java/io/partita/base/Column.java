package io.partita.base;

import com.google.common.base.Ascii;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column as Glue describes it: the type is in Hive's spelling, such as {@code array<string>}. */
public record Column(String name, String type, @Nullable String comment) {
    private static final int MAX_COMMENT_LENGTH = 255;

    public Column(String name, String type) {
        this(name, type, null);
    }

    /** Text as Glue takes it for a column's comment. */
    public static String fitComment(String text) {
        return oneLine(text, MAX_COMMENT_LENGTH);
    }

    public static String oneLine(String text, int maxLength) {
        return Ascii.truncate(text.strip().replaceAll("[\\s\\p{Cntrl}]+", " "), maxLength, "...");
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
