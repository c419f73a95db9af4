package io.partita.destination.athena;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.compile.Project;
import io.partita.load.CleanCopy;
import io.partita.load.LoadTarget;
import io.partita.project.DataNaming;
import io.partita.project.Placement;
import io.partita.project.load.Destination;
import io.partita.project.load.LoadSpec;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.Job;
import io.partita.table.LiveRows;
import io.partita.table.PublishTerms;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at the databases and tables that a load names, before any file is read. */
public record DestinationTables(
        ModelRun run, Catalog catalog, Function<TableKind, TableFormat> formats, Supplier<Project> project) {
    LoadTarget survey(LoadSpec spec, TableLayout layout) {
        TableName table = spec.output().destination().table();
        requireDatabase(spec, table.database());
        CleanCopy.Times times = CleanCopy.Times.keptBy(Job.kindOf(layout.base()));
        TableDefinition entry = catalog.find(table).orElse(null);
        if (entry == null) {
            if (!spec.output().createsTable()) {
                throw spec.error(table + " does not exist. Set auto_create_table: true");
            }
            return new LoadTarget(List.of(), templateColumns(spec), times, null);
        }
        boolean whole = spec.output().replacesTable() || run.task().fullRefresh();
        if (entry.isView()) {
            throw spec.error(table + " is a view. Name another table");
        }
        if (entry.isIceberg() && !layout.isIceberg()) {
            throw spec.error(table
                    + " is an Iceberg table. Give the load the config table_type: iceberg, or name another table");
        }
        if (!entry.isIceberg() && layout.isIceberg() && (!whole || spec.output().backup() != null)) {
            throw spec.error(
                    table
                            + " is a Hive table, and the load's table_type is iceberg. To convert it, load all its files with the mode replace and no decorator");
        }
        LiveRows live = formats.apply(entry.kind()).survey(table, entry);
        if (!whole && !live.terms().equals(layout.terms())) {
            throw spec.error(
                    "%s is partitioned by %s, and this load by %s. Set the same partitioning, or replace the whole table with the mode replace and no decorator"
                            .formatted(table, live.terms(), layout.terms()));
        }
        List<String> keys = Column.names(layout.partitionColumn().stream().toList());
        List<Column> kept = live.columns().stream()
                .filter(column -> !whole && !keys.contains(column.name()))
                .toList();
        LoadTarget.Contents contents = new LoadTarget.Contents(live.loadedBy(), live.hasRows(), live.partitions());
        return new LoadTarget(kept, templateColumns(spec), times, contents);
    }

    private List<Column> templateColumns(LoadSpec spec) {
        TableName template = spec.output().schema().template();
        if (template == null) {
            return List.of();
        }
        return catalog.find(template)
                .orElseThrow(() -> spec.error("the template_table " + template + " does not exist"))
                .layout()
                .columns();
    }

    /** Only a table that lies in the backup's own folder, and that no node builds, is ever overwritten. */
    PublishTerms.@Nullable Keep backup(LoadSpec spec, Placement placement) {
        Destination backup = spec.output().backup();
        if (backup == null) {
            return null;
        }
        requireDatabase(spec, backup.table().database());
        Placement own = new Placement(null, placement.dataDir(), DataNaming.SCHEMA_TABLE, null);
        S3Path home = new DataHome(backup.table(), own, run.bucket()).home();
        boolean built = project.get().nodes().stream()
                .anyMatch(node -> node.kind().hasTable() && node.table().equals(backup.table()));
        if (built
                || catalog.find(backup.table())
                        .filter(table -> table.folder().filter(home::contains).isEmpty())
                        .isPresent()) {
            throw spec.error("%s is not a backup of this load, so it is left alone. Name another table_old"
                    .formatted(backup.table()));
        }
        return new PublishTerms.Keep(
                backup.table(), home, spec.output().partition().map(List::of).orElse(null), backup.decorator() != null);
    }

    /** The profile's own database is made on demand, as it is for models. */
    private void requireDatabase(LoadSpec spec, String database) {
        if (spec.output().createsDataset()
                || database.equalsIgnoreCase(run.invocation().schema())) {
            if (run.request().command().builds()) {
                catalog.createDatabaseIfAbsent(database);
            }
        } else if (!catalog.hasDatabase(database)) {
            throw spec.error("the Glue database " + database + " does not exist. Set auto_create_dataset: true");
        }
    }
}
