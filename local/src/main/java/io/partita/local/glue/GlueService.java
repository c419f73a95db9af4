package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.LocalNames;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.BatchService;
import io.partita.local.gateway.JsonCall;
import io.partita.local.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The Data Catalog's API. Changes are made one at a time, while reads wait for nothing: as on AWS, a reader can see a
 * batch half done.
 */
public final class GlueService implements BatchService {
    private final DatabaseCalls databases;
    private final TableCalls tables;
    private final TableVersions versions;
    private final PartitionIndexes indexes;
    private final PartitionReads partitionReads;
    private final PartitionWrites partitionWrites;
    private final ColumnStatistics statistics;
    private final Function<String, GlueService> catalogOf;

    public GlueService(Store store) {
        this(store, Quotas.DEFAULT);
    }

    GlueService(Store store, Quotas quotas) {
        this(store, quotas, LocalNames.ACCOUNT);
    }

    /** Any other account has a catalog too, which starts empty. */
    private GlueService(Store store, Quotas quotas, String account) {
        Map<String, GlueService> others = new ConcurrentHashMap<>();
        catalogOf = id -> id.isEmpty() || id.equals(account)
                ? this
                : others.computeIfAbsent(id, _ -> new GlueService(store, quotas, id));
        StoredCatalog catalog = new StoredCatalog(store, account.equals(LocalNames.ACCOUNT) ? "" : "@" + account);
        databases = new DatabaseCalls(catalog);
        versions = new TableVersions(catalog, quotas);
        indexes = new PartitionIndexes(catalog);
        tables = new TableCalls(catalog, versions, indexes);
        partitionReads = new PartitionReads(catalog);
        partitionWrites = new PartitionWrites(catalog, indexes, quotas);
        statistics = new ColumnStatistics(catalog);
    }

    @Override
    public String targetPrefix() {
        return "AWSGlue";
    }

    @Override
    public JsonNode call(JsonCall call) {
        return concerned(call).answer(call, new Batch(0));
    }

    @Override
    public JsonNode callFailingFirstItem(JsonCall call) {
        return concerned(call).answer(call, new Batch(1));
    }

    private GlueService concerned(JsonCall call) {
        return catalogOf.apply(ApiMembers.text(call.body(), "CatalogId", ApiMembers.MAX_NAME));
    }

    private JsonNode answer(JsonCall call, Batch batch) {
        JsonNode request = call.body();
        return switch (call.operation()) {
            case "GetDatabase" -> databases.get(request);
            case "GetDatabases" -> databases.list(request);
            case "GetUserDefinedFunctions" -> databases.listFunctions(request);
            case "GetUserDefinedFunction" ->
                throw GlueErrors.notFound("Function " + ApiMembers.name(request, "FunctionName"));
            case "GetTable" -> tables.get(call);
            case "GetTables" -> tables.list(call);
            case "GetTableVersion" -> versions.get(request);
            case "GetTableVersions" -> versions.list(request);
            case "GetPartitionIndexes" -> indexes.list(request);
            case "GetPartition" -> partitionReads.get(request);
            case "GetPartitions" -> partitionReads.list(call);
            case "BatchGetPartition" -> partitionReads.getMany(request, batch);
            case "GetColumnStatisticsForTable", "GetColumnStatisticsForPartition" -> statistics.get(request);
            default -> change(call.operation(), request, batch);
        };
    }

    private synchronized JsonNode change(String operation, JsonNode request, Batch batch) {
        return switch (operation) {
            case "BatchDeleteTable" -> tables.deleteMany(request, batch);
            case "BatchDeleteTableVersion" -> versions.deleteMany(request, batch);
            case "BatchCreatePartition" -> partitionWrites.createMany(request, batch);
            case "BatchUpdatePartition" -> partitionWrites.updateMany(request, batch);
            case "BatchDeletePartition" -> partitionWrites.deleteMany(request, batch);
            default -> {
                changeOne(operation, request);
                yield ApiMembers.newObject();
            }
        };
    }

    private void changeOne(String operation, JsonNode request) {
        switch (operation) {
            case "CreateDatabase" -> databases.create(request);
            case "UpdateDatabase" -> databases.update(request);
            case "DeleteDatabase" -> databases.delete(request);
            case "CreateTable" -> tables.create(request);
            case "UpdateTable" -> tables.update(request);
            case "DeleteTable" -> tables.delete(TableKey.of(request, "Name"));
            case "DeleteTableVersion" ->
                versions.delete(TableKey.of(request), request.path("VersionId").asText());
            case "CreatePartitionIndex" -> indexes.create(request);
            case "DeletePartitionIndex" -> indexes.delete(request);
            case "CreatePartition" -> partitionWrites.create(request);
            case "UpdatePartition" -> partitionWrites.update(request);
            case "DeletePartition" -> partitionWrites.delete(request);
            case "UpdateColumnStatisticsForTable", "UpdateColumnStatisticsForPartition" -> statistics.update(request);
            case "DeleteColumnStatisticsForTable", "DeleteColumnStatisticsForPartition" -> statistics.delete(request);
            default ->
                throw new AwsError("UnknownOperationException", "The local Glue does not implement " + operation + ".");
        }
    }
}
