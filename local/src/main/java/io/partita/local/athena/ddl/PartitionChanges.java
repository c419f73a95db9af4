package io.partita.local.athena.ddl;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.StatementKind;
import io.trino.metastore.Partitions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.s3.model.CommonPrefix;

/** The statements that add, move and drop partitions. None of them touches a file. */
final class PartitionChanges {
    private record Addition(Map<String, String> spec, Optional<String> location) {}

    private PartitionChanges() {}

    static AcceptedStatement alter(Cursor cursor, List<String> name) {
        if (cursor.accept("ADD")) {
            return add(cursor, name);
        }
        if (cursor.accept("DROP")) {
            return drop(cursor, name);
        }
        if (!cursor.accept("PARTITION")) {
            throw cursor.unexpected("'ADD', 'CHANGE', 'DROP', 'PARTITION', 'RENAME TO', 'REPLACE', 'SET'");
        }
        Map<String, String> spec = cursor.partitionSpec();
        cursor.expect("SET");
        String location = TableCreation.location(cursor);
        return TableAction.on(name, StatementKind.ALTER_TABLE_SET_LOCATION, (context, table) -> {
            requireAllKeys(table, spec);
            List<Partition> found = matching(context.catalog().partitions(table), table, spec);
            if (found.isEmpty()) {
                throw notFound(spec);
            }
            context.catalog().updateStorage(table, found, storage -> storage.location(location));
        });
    }

    /** MSCK REPAIR TABLE: adds the partitions whose folders are named as Hive names them, and removes none. */
    static AcceptedStatement repair(Cursor cursor) {
        return TableAction.on(cursor.qualifiedName(), StatementKind.MSCK_REPAIR, (context, table) -> {
            if (table.partitionKeys().isEmpty()) {
                return;
            }
            S3Path root = S3Path.parse(table.storageDescriptor().location());
            List<String> folders = List.of(root.folderKey());
            for (String key : keys(table)) {
                folders = folders.stream()
                        .flatMap(folder -> subfolders(context, root.bucket(), folder + key + "="))
                        .toList();
            }
            for (String folder : folders) {
                String path = folder.substring(root.folderKey().length(), folder.length() - 1);
                if (create(
                        context,
                        table,
                        Partitions.toPartitionValues(path),
                        root.resolve(path).toString())) {
                    context.output().addLine("Repair: Added partition to metastore " + table.name() + ":" + path);
                }
            }
        });
    }

    static List<String> keys(Table table) {
        return table.partitionKeys().stream().map(Column::name).toList();
    }

    private static AcceptedStatement add(Cursor cursor, List<String> name) {
        boolean mayExist = cursor.accept("IF NOT EXISTS");
        List<Addition> additions = new ArrayList<>();
        do {
            cursor.expect("PARTITION");
            additions.add(new Addition(
                    cursor.partitionSpec(),
                    cursor.sees("LOCATION") ? Optional.of(TableCreation.location(cursor)) : Optional.empty()));
        } while (cursor.sees("PARTITION"));
        return TableAction.on(name, StatementKind.ALTER_TABLE_ADD_PARTITION, (context, table) -> {
            for (Addition addition : additions) {
                requireAllKeys(table, addition.spec());
                List<String> values = keys(table).stream()
                        .map(key -> requireNonNull(addition.spec().get(key)))
                        .toList();
                String location = addition.location()
                        .orElseGet(() -> S3Path.parse(table.storageDescriptor().location())
                                .resolve(Partitions.makePartName(keys(table), values))
                                .toString());
                if (!create(context, table, values, location) && !mayExist) {
                    throw new QueryFailure("ALREADY_EXISTS", "Partition already exists: " + addition.spec());
                }
            }
        });
    }

    private static AcceptedStatement drop(Cursor cursor, List<String> name) {
        boolean mayBeMissing = cursor.accept("IF EXISTS");
        List<Map<String, String>> specs = cursor.separated(",", () -> {
            cursor.expect("PARTITION");
            return cursor.partitionSpec();
        });
        return TableAction.on(name, StatementKind.ALTER_TABLE_DROP_PARTITION, (context, table) -> {
            List<Partition> all = context.catalog().partitions(table);
            Set<Partition> doomed = new LinkedHashSet<>();
            for (Map<String, String> spec : specs) {
                List<Partition> found = matching(all, table, spec);
                if (found.isEmpty() && !mayBeMissing) {
                    throw notFound(spec);
                }
                doomed.addAll(found);
            }
            context.catalog().deletePartitions(table, List.copyOf(doomed));
        });
    }

    /** Whether the partition is new. */
    private static boolean create(QueryContext context, Table table, List<String> values, String location) {
        try {
            context.catalog()
                    .glue()
                    .createPartition(request -> request.databaseName(table.databaseName())
                            .tableName(table.name())
                            .partitionInput(input -> input.values(values)
                                    .storageDescriptor(
                                            table.storageDescriptor().copy(storage -> storage.location(location)))));
            return true;
        } catch (AlreadyExistsException _) {
            return false;
        }
    }

    private static List<Partition> matching(List<Partition> partitions, Table table, Map<String, String> spec) {
        List<String> keys = keys(table);
        if (!keys.containsAll(spec.keySet())) {
            throw wrongKeys(table, spec);
        }
        return partitions.stream()
                .filter(partition -> spec.entrySet().stream()
                        .allMatch(wanted -> partition
                                .values()
                                .get(keys.indexOf(wanted.getKey()))
                                .equals(wanted.getValue())))
                .toList();
    }

    private static Stream<String> subfolders(QueryContext context, String bucket, String prefix) {
        return context
                .s3()
                .listObjectsV2Paginator(
                        request -> request.bucket(bucket).prefix(prefix).delimiter("/"))
                .commonPrefixes()
                .stream()
                .map(CommonPrefix::prefix);
    }

    private static void requireAllKeys(Table table, Map<String, String> spec) {
        if (!spec.keySet().equals(Set.copyOf(keys(table)))) {
            throw wrongKeys(table, spec);
        }
    }

    private static QueryFailure wrongKeys(Table table, Map<String, String> spec) {
        return new QueryFailure(
                "INVALID_ARGUMENTS", "Partition spec " + spec + " does not fit the partition columns " + keys(table));
    }

    private static QueryFailure notFound(Map<String, String> spec) {
        return new QueryFailure("NOT_FOUND", "Partition not found " + spec);
    }
}
