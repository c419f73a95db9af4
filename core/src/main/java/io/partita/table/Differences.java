package io.partita.table;

import io.partita.base.Column;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.SchemaChange;
import io.partita.project.GlueSpelling;
import io.partita.spi.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts into words how a table's entry in Glue would change, once that has been decided. */
public final class Differences {
    private Differences() {}

    /** None if there is no table yet. */
    public static List<String> of(Job job, List<Column> after) {
        TableDefinition live = job.live();
        if (live == null) {
            return List.of();
        }
        List<String> changes = new ArrayList<>();
        if (live.kind() != job.kind()) {
            changes.add("change from %s to %s"
                    .formatted(live.kind().inWords(), job.kind().inWords()));
        } else if (!Column.names(live.partitionKeys()).equals(job.partitionKeys())) {
            changes.add("change the partition keys from %s to %s"
                    .formatted(Column.names(live.partitionKeys()), job.partitionKeys()));
        }
        changes.addAll(between(GlueSpelling.of(live.allColumns()), GlueSpelling.of(after)));
        return changes;
    }

    private static List<String> between(List<Column> before, List<Column> after) {
        List<String> changes = new ArrayList<>();
        Map<String, Column> unmatched = SchemaChange.byName(before);
        for (Column column : after) {
            Column old = unmatched.remove(column.name());
            if (old == null) {
                changes.add("add %s %s".formatted(column.name(), column.type()));
            } else if (!old.type().equals(column.type())) {
                String verb = HiveTypes.widens(old.type(), column.type()) ? "widen" : "change";
                changes.add("%s %s from %s to %s".formatted(verb, column.name(), old.type(), column.type()));
            }
        }
        unmatched.keySet().forEach(name -> changes.add("drop " + name));
        if (!shared(before, after).equals(shared(after, before))) {
            changes.add("reorder to " + String.join(", ", Column.names(after)));
        }
        return changes;
    }

    private static List<String> shared(List<Column> ordered, List<Column> others) {
        return Column.names(ordered).stream()
                .filter(Column.names(others)::contains)
                .toList();
    }
}
