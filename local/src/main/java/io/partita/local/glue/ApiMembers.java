package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.util.List;
import java.util.Locale;

/** Reads the members of a request, checking them against the constraints of Glue's API. */
final class ApiMembers {
    static final int MAX_NAME = 255;

    private ApiMembers() {}

    static ObjectNode newObject() {
        return Json.MAPPER.createObjectNode();
    }

    static ObjectNode parse(String json) {
        return Json.read(json, ObjectNode.class);
    }

    static ObjectNode object(JsonNode parent, String member) {
        if (parent.path(member) instanceof ObjectNode object) {
            return object;
        }
        throw GlueErrors.constraint(member, "not be null");
    }

    /** A name as Glue stores it: in lower case. */
    static String name(JsonNode parent, String member) {
        return name(member, parent.path(member));
    }

    static String name(String member, JsonNode value) {
        if (!value.isTextual()) {
            throw GlueErrors.constraint(member, "not be null");
        }
        checkLength(member, value.asText().length(), 1, MAX_NAME);
        checkOneLine(member, value.asText());
        return value.asText().toLowerCase(Locale.ROOT);
    }

    /** Optional text; empty if absent. */
    static String text(JsonNode parent, String member, int maxLength) {
        String text = parent.path(member).asText("");
        checkLength(member, text.length(), 0, maxLength);
        return text;
    }

    static List<JsonNode> list(JsonNode parent, String member, int minSize, int maxSize) {
        JsonNode list = parent.path(member);
        if (!list.isArray()) {
            throw GlueErrors.constraint(member, "not be null");
        }
        checkLength(member, list.size(), minSize, maxSize);
        return list.valueStream().toList();
    }

    static int number(JsonNode parent, String member, int min, int max, int absent) {
        int number = parent.path(member).asInt(absent);
        if (number < min || number > max) {
            throw GlueErrors.constraint(member, "have value between %d and %d".formatted(min, max));
        }
        return number;
    }

    static void checkLength(String member, int length, int min, int max) {
        if (length < min) {
            throw GlueErrors.constraint(member, "have length greater than or equal to " + min);
        }
        if (length > max) {
            throw GlueErrors.constraint(member, "have length less than or equal to " + max);
        }
    }

    static void checkOneLine(String member, String text) {
        if (text.chars().anyMatch(character -> (character < ' ' && character != '\t') || character > 0xFFFD)) {
            throw GlueErrors.constraint(member, "be one line, without control characters");
        }
    }
}
