package io.partita.ingest;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of the files, and what it becomes in a row.
 *
 * @param type null if the column is left out
 * @param format for a time that becomes text
 * @param zone for a time that becomes text, a date or a datetime
 * @param nesting the record or list that the column's JSON becomes, if it does not stay text
 */
public record Binding(
        Field field,
        @Nullable ValueType type,
        Bounds bounds,
        boolean required,
        String format,
        ZoneId zone,
        @Nullable Nesting nesting) {
    /** A record has members, and a list has what its items are. */
    public record Nesting(List<Binding> members, @Nullable Binding item) {}

    /** A column that keeps its type. */
    public static Binding of(Field field, Bounds bounds) {
        return new Binding(field, field.type(), bounds, false, "", field.zone(), null);
    }

    public static Binding of(Field field) {
        return of(field, Bounds.widest(field.type()));
    }

    /** Whether values of the field's type can be turned into the column's. */
    public boolean isPossible() {
        return type == null || Conversion.of(this) != null;
    }
}
