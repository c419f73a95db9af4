package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.local.gateway.AwsError;
import java.util.List;
import java.util.Locale;

/** The members of a request to Lake Formation, with the constraints of its API. */
record LfRequest(JsonNode body) {
    private static final int MAX_PAGE = 1000;
    private static final int DEFAULT_PAGE = 100;

    boolean has(String name) {
        return body.hasNonNull(name);
    }

    LfRequest member(String name) {
        if (!body.path(name).isObject()) {
            throw violation(name, "not be null");
        }
        return new LfRequest(body.path(name));
    }

    String text(String name, int least, int most) {
        return checked(name, body.path(name), least, most);
    }

    /** The name of a database, a table or a filter. */
    String name(String name) {
        String text = text(name, 1, ApiMembers.MAX_NAME);
        if (text.chars().anyMatch(character -> character < ' ' && character != '\t')) {
            throw violation(name, "be one line");
        }
        return text;
    }

    List<LfRequest> members(String name, int least, int most) {
        if (!body.path(name).isArray()
                || body.path(name).size() < least
                || body.path(name).size() > most) {
            throw violation(name, "be a list of %d to %d items".formatted(least, most));
        }
        return body.path(name).valueStream().map(LfRequest::new).toList();
    }

    /** Column names, as Glue stores them; none if the list is absent. */
    List<String> columns(String name) {
        return body.path(name)
                .valueStream()
                .map(column -> checked(name, column, 1, ApiMembers.MAX_NAME).toLowerCase(Locale.ROOT))
                .toList();
    }

    TableKey table(String tableMember) {
        return new TableKey(
                name("DatabaseName").toLowerCase(Locale.ROOT), name(tableMember).toLowerCase(Locale.ROOT));
    }

    void requireOwnCatalog(String name) {
        if (has(name) && !name(name).equals(LocalNames.ACCOUNT)) {
            throw GlueErrors.invalidInput("The local Lake Formation has only the catalog " + LocalNames.ACCOUNT + ".");
        }
    }

    /** The page of some items that the request asks for. */
    JsonNode page(String name, List<? extends JsonNode> all) {
        int size = body.path("MaxResults").asInt(DEFAULT_PAGE);
        int start = has("NextToken") ? body.path("NextToken").asInt(-1) : 0;
        if (size < 1 || size > MAX_PAGE || start < 0) {
            throw start < 0
                    ? violation("NextToken", "come from an earlier reply")
                    : violation("MaxResults", "be from 1 to " + MAX_PAGE);
        }
        ObjectNode reply = ApiMembers.newObject();
        all.stream().skip(start).limit(size).forEach(reply.putArray(name)::add);
        return all.size() - start > size ? reply.put("NextToken", Integer.toString(start + size)) : reply;
    }

    static String checked(String name, JsonNode value, int least, int most) {
        if (!value.isTextual()
                || value.asText().length() < least
                || value.asText().length() > most) {
            throw violation(name, "be a text of %d to %d characters".formatted(least, most));
        }
        return value.asText();
    }

    /** How one item of a call has failed, inside a successful reply. */
    static ObjectNode detail(AwsError error) {
        return ApiMembers.newObject().put("ErrorCode", error.code()).put("ErrorMessage", error.getMessage());
    }

    static AwsError violation(String name, String constraint) {
        return GlueErrors.invalidInput(
                "Value at '%s' failed to satisfy constraint: Member must %s".formatted(name, constraint));
    }
}
