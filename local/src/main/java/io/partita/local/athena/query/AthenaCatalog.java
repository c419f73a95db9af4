package io.partita.local.athena.query;

import com.google.common.collect.Lists;
import io.partita.base.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionRequestEntry;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionValueList;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Glue, as Athena's statements use it. Nothing is cached. */
public record AthenaCatalog(GlueClient glue) {
    /** The one data catalog, as queries spell it. */
    public static final String NAME = "awsdatacatalog";

    private static final int UPDATES_PER_CALL = 100;
    private static final int DELETES_PER_CALL = 25;

    public static boolean isIceberg(Table table) {
        return "iceberg".equalsIgnoreCase(table.parameters().get("table_type"));
    }

    public static boolean isView(Table table) {
        return "VIRTUAL_VIEW".equals(table.tableType());
    }

    public Optional<Table> find(TableName name) {
        try {
            return Optional.of(glue.getTable(
                            request -> request.databaseName(name.database()).name(name.table()))
                    .table());
        } catch (EntityNotFoundException _) {
            return Optional.empty();
        }
    }

    public Table require(TableName name) {
        return find(name).orElseThrow(() -> new QueryFailure("TABLE_NOT_FOUND", "Table not found " + name));
    }

    public List<Table> tables(String database) {
        return glue.getTablesPaginator(request -> request.databaseName(database)).stream()
                .flatMap(page -> page.tableList().stream())
                .toList();
    }

    /** Adds a table under the given name, and says whether that was free. */
    public boolean create(TableName name, TableInput table) {
        try {
            glue.createTable(request ->
                    request.databaseName(name.database()).tableInput(table.copy(input -> input.name(name.table()))));
            return true;
        } catch (AlreadyExistsException _) {
            return false;
        }
    }

    public static TableInput.Builder inputOf(Table table) {
        return TableInput.builder()
                .name(table.name())
                .description(table.description())
                .owner(table.owner())
                .retention(table.retention())
                .storageDescriptor(table.storageDescriptor())
                .partitionKeys(table.partitionKeys())
                .viewOriginalText(table.viewOriginalText())
                .viewExpandedText(table.viewExpandedText())
                .tableType(table.tableType())
                .parameters(table.parameters());
    }

    /** Stores the table with a change made to it, unless somebody else has changed it since it was read. */
    public void update(Table table, Consumer<TableInput.Builder> change) {
        TableInput.Builder input = inputOf(table);
        change.accept(input);
        glue.updateTable(request -> request.databaseName(table.databaseName())
                .tableInput(input.build())
                .versionId(table.versionId()));
    }

    public void updateStorage(Table table, Consumer<StorageDescriptor.Builder> change) {
        update(table, input -> input.storageDescriptor(table.storageDescriptor().copy(change)));
    }

    /** Removes the entry and leaves the files. */
    public void delete(TableName name) {
        glue.deleteTable(request -> request.databaseName(name.database()).name(name.table()));
    }

    public List<Partition> partitions(Table table) {
        return glue
                .getPartitionsPaginator(
                        request -> request.databaseName(table.databaseName()).tableName(table.name()))
                .stream()
                .flatMap(page -> page.partitions().stream())
                .toList();
    }

    public void updateStorage(Table table, List<Partition> partitions, Consumer<StorageDescriptor.Builder> change) {
        List<BatchUpdatePartitionRequestEntry> entries = partitions.stream()
                .map(partition -> BatchUpdatePartitionRequestEntry.builder()
                        .partitionValueList(partition.values())
                        .partitionInput(input -> input.values(partition.values())
                                .parameters(partition.parameters())
                                .storageDescriptor(partition.storageDescriptor().copy(change)))
                        .build())
                .toList();
        for (List<BatchUpdatePartitionRequestEntry> chunk : Lists.partition(entries, UPDATES_PER_CALL)) {
            glue.batchUpdatePartition(request -> request.databaseName(table.databaseName())
                    .tableName(table.name())
                    .entries(chunk));
        }
    }

    /** Removes the entries and leaves the files. */
    public void deletePartitions(Table table, List<Partition> partitions) {
        List<PartitionValueList> keys = partitions.stream()
                .map(partition ->
                        PartitionValueList.builder().values(partition.values()).build())
                .toList();
        for (List<PartitionValueList> chunk : Lists.partition(keys, DELETES_PER_CALL)) {
            glue.batchDeletePartition(request -> request.databaseName(table.databaseName())
                    .tableName(table.name())
                    .partitionsToDelete(chunk));
        }
    }
}
