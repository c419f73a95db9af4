package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.gateway.AwsError;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The grants of SELECT on data filters, which are the only ones here. */
record LfGrants(StoredCatalog catalog, LfFilters filters) {
    private static final int MAX_ENTRIES = 20;
    private static final Pattern PRINCIPAL = Pattern.compile("arn:[\\w-]+:[\\w-]+:.+|\\d{12}(:IAMPrincipals)?");

    void grant(LfRequest request) {
        ObjectNode grant = request.body().<ObjectNode>deepCopy().retain("Principal", "Resource", "Permissions");
        grant.putArray("PermissionsWithGrantOption");
        catalog.protections().put(key(request), grant.toString());
    }

    void revoke(LfRequest request) {
        if (!catalog.protections().remove(key(request))) {
            throw GlueErrors.invalidInput("No permissions revoked. Grantee has no permissions.");
        }
    }

    JsonNode each(LfRequest request, Consumer<LfRequest> change) {
        List<LfRequest> entries = request.members("Entries", 0, MAX_ENTRIES);
        entries.forEach(entry -> entry.name("Id"));
        ObjectNode reply = ApiMembers.newObject();
        ArrayNode failures = reply.putArray("Failures");
        for (LfRequest entry : entries) {
            try {
                change.accept(entry);
            } catch (AwsError error) {
                failures.addObject()
                        .<ObjectNode>set("RequestEntry", entry.body())
                        .set("Error", LfRequest.detail(error));
            }
        }
        return reply;
    }

    /** The API gives this operation no error for what is missing. */
    JsonNode list(LfRequest request) {
        String filter;
        try {
            filter = filter(request);
        } catch (AwsError error) {
            throw GlueErrors.invalidInput(String.valueOf(error.getMessage()));
        }
        return request.page(
                "PrincipalResourcePermissions",
                catalog.protections()
                        .scan(filter)
                        .filter(entry -> !entry.getKey().equals(filter))
                        .map(entry -> ApiMembers.parse(entry.getValue()))
                        .toList());
    }

    private String key(LfRequest request) {
        String principal = request.member("Principal").name("DataLakePrincipalIdentifier");
        if (!PRINCIPAL.matcher(principal).matches()) {
            throw GlueErrors.invalidInput("Invalid principal, arn: " + principal);
        }
        if (!request.members("Permissions", 1, 1).getFirst().body().asText().equals("SELECT")) {
            throw GlueErrors.invalidInput("The local Lake Formation grants only SELECT.");
        }
        return filter(request) + principal;
    }

    private String filter(LfRequest request) {
        LfRequest resource = request.member("Resource");
        if (!resource.has("DataCellsFilter")) {
            throw GlueErrors.invalidInput("The local Lake Formation keeps only the grants on data filters.");
        }
        return filters.existing(resource.member("DataCellsFilter"));
    }
}
