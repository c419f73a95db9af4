package io.partita.destination.bigquery;

import io.partita.spi.BigQuery.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says for a plan how a table's columns would change. */
final class FieldChanges {
    private FieldChanges() {}

    static List<String> between(List<Field> before, List<Field> after) {
        return between("", before, after);
    }

    private static List<String> between(String path, List<Field> before, List<Field> after) {
        List<String> changes = new ArrayList<>();
        Map<String, Field> rest = TableFields.byName(before);
        TableFields.byName(after).forEach((key, field) -> {
            String name = path + field.name();
            Field old = rest.remove(key);
            if (old == null) {
                changes.add("add %s %s".formatted(name, field.type()));
            } else if (!old.type().equals(field.type()) || old.mode() != field.mode()) {
                changes.add("change %s from %s %s to %s %s"
                        .formatted(name, old.mode(), old.type(), field.mode(), field.type()));
            } else {
                changes.addAll(between(name + ".", old.fields(), field.fields()));
            }
        });
        rest.values().forEach(gone -> changes.add("drop " + path + gone.name()));
        return changes;
    }
}
