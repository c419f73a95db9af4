package io.partita.iceberg;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.catalog.LiveTable;
import io.partita.journal.Action;
import io.partita.project.IcebergConfig;
import io.partita.project.PartitionTerm;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.TableMetadata;

/** Decides whether a run may add to the Iceberg table that is there. */
public final class LiveIceberg {
    private static final int FORMAT_VERSION = 2;

    private LiveIceberg() {}

    /** Refuses, before any query is paid for, a table that only a rebuild can bring into line with the model. */
    public static void requireExtendable(
            TableName name, TableDefinition live, IcebergConfig config, Action action, MetadataFiles files) {
        if (!live.isIceberg()) {
            throw LiveTable.needsRebuild(name + " is a Hive table, and the model is an Iceberg one");
        }
        TableMetadata table = files.of(live);
        if (table.formatVersion() != FORMAT_VERSION) {
            throw LiveTable.needsRebuild("%s has version %d of Iceberg's format, and Athena writes version %d"
                    .formatted(name, table.formatVersion(), FORMAT_VERSION));
        }
        List<PartitionTerm> terms = new Partitioning(table).terms();
        boolean same = terms.size() == config.partitioning().size()
                && terms.stream()
                        .allMatch(term -> config.partitioning().stream()
                                .anyMatch(wanted -> isOrBecomes(term, wanted, config.renamedColumns())));
        if (!same) {
            throw changedPartitioning(name, terms, config);
        }
        if (action == Action.OVERWRITE && PartitionValues.hasOlderLayout(table, files)) {
            throw LiveTable.needsRebuild(
                    name + " has files of an earlier partitioning, which an overwrite would leave");
        }
    }

    /** Refuses a table whose partitioning is not the model's now that its columns have their new names. */
    public static void requirePartitioning(TableName name, TableMetadata evolved, IcebergConfig config) {
        List<PartitionTerm> terms = new Partitioning(evolved).terms();
        if (!Set.copyOf(terms).equals(Set.copyOf(config.partitioning()))) {
            throw changedPartitioning(name, terms, config);
        }
    }

    private static boolean isOrBecomes(PartitionTerm term, PartitionTerm wanted, Map<String, String> renamed) {
        return term.transform() == wanted.transform()
                && term.width() == wanted.width()
                && (term.column().equals(wanted.column()) || renamed.containsKey(term.column()));
    }

    private static PartitaException changedPartitioning(
            TableName name, List<PartitionTerm> terms, IcebergConfig config) {
        return LiveTable.needsRebuild("The partitioning has changed: %s has %s, and partitioned_by is %s"
                .formatted(name, terms, config.partitioning()));
    }
}
