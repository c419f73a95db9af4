package io.partita.fake;

import io.partita.base.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Rows in memory. Whole numbers and times are longs, and types are spelled as in Glue. */
record Relation(List<Field> fields, List<List<Object>> rows) {
    /** @param qualifier the alias of its table; empty if there is none */
    record Field(String qualifier, String name, String type) {}

    static Relation of(List<Column> columns, List<List<Object>> rows) {
        return new Relation(
                columns.stream()
                        .map(column -> new Field("", column.name(), column.type()))
                        .toList(),
                rows);
    }

    List<Column> columns() {
        return fields.stream().map(field -> new Column(field.name, field.type)).toList();
    }

    List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** @param names new ones for all columns, or none */
    Relation as(String alias, List<String> names) {
        List<Field> renamed = new ArrayList<>();
        for (Field field : fields) {
            renamed.add(new Field(alias, names.isEmpty() ? field.name : names.get(renamed.size()), field.type));
        }
        return new Relation(renamed, rows);
    }

    Relation with(List<List<Object>> otherRows) {
        return new Relation(fields, otherRows);
    }

    /** The rows with the values of these columns, which are NULL where this relation lacks the column. */
    Relation fitted(List<Column> columns) {
        List<Integer> places =
                Column.names(columns).stream().map(names()::indexOf).toList();
        return of(
                columns,
                rows.stream()
                        .map(row -> places.stream()
                                .map(place -> place < 0 ? null : row.get(place))
                                .toList())
                        .toList());
    }

    List<Object> nulls() {
        return Collections.nCopies(fields.size(), null);
    }

    Scope scope(List<Object> row) {
        return new Scope(fields, row, List.of(), List.of());
    }

    static <T> List<T> concat(List<T> one, List<T> other) {
        List<T> both = new ArrayList<>(one);
        both.addAll(other);
        return both;
    }
}
