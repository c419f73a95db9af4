package io.partita.local.athena.dml;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.TableName;
import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.iceberg.EmptiedFiles;
import io.partita.local.athena.iceberg.IcebergTable;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.StatementKind;
import io.trino.plugin.hive.HiveStorageFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/** INSERT, UPDATE, DELETE or MERGE. A Hive table takes only the first, and only if Athena can write its files. */
record TableWrite(Engine engine, StatementKind kind, List<String> target, EditedSql sql) {
    void run(QueryContext context) {
        Map<String, String> settings = context.catalog()
                .find(context.resolve(target))
                .filter(table -> !AthenaCatalog.isIceberg(table) && !AthenaCatalog.isView(table))
                .map(this::hiveSettings)
                .orElse(Map.of());
        sql.runWrite(engine, settings, context);
        if (kind == StatementKind.MERGE) {
            IcebergTable.with(context, context.catalog().require(context.resolve(target)), EmptiedFiles::remove);
        }
    }

    void runWithoutCommit(QueryContext context) {
        AthenaCatalog catalog = context.catalog();
        TableName name = context.resolve(target);
        Table before = catalog.require(name);
        if (AthenaCatalog.isIceberg(before)) {
            engine.icebergCommits().failing(context, () -> run(context));
        } else if (before.partitionKeys().isEmpty()) {
            run(context);
        } else {
            Set<List<String>> known =
                    catalog.partitions(before).stream().map(Partition::values).collect(Collectors.toSet());
            run(context);
            List<Partition> added = catalog.partitions(before).stream()
                    .filter(partition -> !known.contains(partition.values()))
                    .toList();
            catalog.deletePartitions(before, added);
        }
    }

    private Map<String, String> hiveSettings(Table table) {
        if (kind != StatementKind.INSERT) {
            throw QueryFailure.notSupported("Modifying Hive table rows is only supported for transactional tables");
        }
        StorageDescriptor storage = table.storageDescriptor();
        if (storage == null || storage.serdeInfo() == null) {
            throw new QueryFailure("HIVE_INVALID_METADATA", "Table " + table.name() + " has no SerDe");
        }
        if (requireNonNullElse(storage.numberOfBuckets(), 0) > 0) {
            throw QueryFailure.notSupported("INSERT INTO is not supported on bucketed tables");
        }
        if (HiveStorageFormat.CSV.getSerde().equals(storage.serdeInfo().serializationLibrary())) {
            throw QueryFailure.notSupported("INSERT INTO is not supported on tables that use OpenCSVSerde");
        }
        return Compression.hiveSettings(Compression.of(table));
    }
}
