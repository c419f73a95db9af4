package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.S3Path;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.JsonCall;
import io.partita.local.gateway.JsonService;
import io.partita.local.store.Store;

/** Lake Formation's tags, data filters and registered locations. It keeps them, and denies nobody anything. */
public final class LakeFormationService implements JsonService {
    private final LfTags tags;
    private final LfFilters filters;
    private final LfGrants grants;
    private final StoredCatalog catalog;

    public LakeFormationService(Store store) {
        catalog = new StoredCatalog(store, "");
        tags = new LfTags(catalog, store.index("lakeformation.tags"));
        filters = new LfFilters(catalog);
        grants = new LfGrants(catalog, filters);
    }

    @Override
    public String targetPrefix() {
        return "lakeformation";
    }

    @Override
    public synchronized JsonNode call(JsonCall call) {
        LfRequest request = new LfRequest(call.body());
        request.requireOwnCatalog("CatalogId");
        return switch (call.operation()) {
            case "GetLFTag" -> tags.definition(request);
            case "AddLFTagsToResource" -> tags.add(request);
            case "RemoveLFTagsFromResource" -> tags.remove(request);
            case "GetResourceLFTags" -> tags.of(request);
            case "ListDataCellsFilter" -> filters.list(request);
            case "ListPermissions" -> grants.list(request);
            case "BatchGrantPermissions" -> grants.each(request, grants::grant);
            case "BatchRevokePermissions" -> grants.each(request, grants::revoke);
            default -> {
                change(call.operation(), request);
                yield ApiMembers.newObject();
            }
        };
    }

    private void change(String operation, LfRequest request) {
        switch (operation) {
            case "CreateLFTag" -> tags.define(request);
            case "UpdateLFTag" -> tags.addValues(request);
            case "CreateDataCellsFilter" -> filters.create(request.member("TableData"));
            case "UpdateDataCellsFilter" -> filters.update(request.member("TableData"));
            case "DeleteDataCellsFilter" -> filters.delete(request);
            case "GrantPermissions" -> grants.grant(request);
            case "RevokePermissions" -> grants.revoke(request);
            case "RegisterResource" -> register(request.text("ResourceArn", 1, Integer.MAX_VALUE));
            default ->
                throw new AwsError(
                        "UnknownOperationException", "The local Lake Formation does not implement " + operation + ".");
        }
    }

    private void register(String arn) {
        S3Path folder = S3Path.tryParse(arn.replaceFirst("^arn:aws:s3:::", "s3://"))
                .filter(_ -> arn.startsWith("arn:"))
                .orElseThrow(() -> GlueErrors.invalidInput("Un-supported resource arn format"));
        if (catalog.registered().contains(folder.folderUri())) {
            throw GlueErrors.alreadyExists("Resource " + arn);
        }
        catalog.registered().put(folder.folderUri(), arn);
    }
}
