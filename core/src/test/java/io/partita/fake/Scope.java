package io.partita.fake;

import io.partita.fake.Relation.Field;
import java.util.List;

/**
 * What an expression can see.
 *
 * @param group the rows that an aggregate function reads
 * @param window the rows that a window function reads
 */
record Scope(List<Field> fields, List<Object> row, List<Scope> group, List<Scope> window) {
    /** The place of the first field of that name. */
    int find(String qualifier, String name) {
        for (int place = 0; place < fields.size(); place++) {
            Field field = fields.get(place);
            if (field.name().equals(name)
                    && (qualifier.isEmpty() || field.qualifier().equals(qualifier))) {
                return place;
            }
        }
        throw new QueryFailure("COLUMN_NOT_FOUND", "Column '" + name + "' cannot be resolved");
    }

    /** With more fields, which hide those of the same name. */
    Scope under(List<Field> more, List<Object> values) {
        return new Scope(Relation.concat(more, fields), Relation.concat(values, row), group, window);
    }
}
