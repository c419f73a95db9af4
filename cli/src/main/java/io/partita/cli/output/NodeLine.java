package io.partita.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.partita.base.Json;
import io.partita.project.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node's line in dbt's forms of {@code ls}, made from its entry in the manifest. */
public final class NodeLine {
    private static final List<String> USUAL_KEYS = List.of(
            "name",
            "resource_type",
            "package_name",
            "original_file_path",
            "unique_id",
            "source_name",
            "alias",
            "config",
            "tags",
            "depends_on");

    public enum Form {
        NAME,
        PATH,
        SELECTOR,
        JSON
    }

    private NodeLine() {}

    /** The keys are those of the JSON, in which a dot leads into a mapping. With none, it has the usual ones. */
    public static String line(Map<String, @Nullable Object> entry, Form form, List<String> keys) {
        Settings node = Settings.of("manifest.json", entry);
        String type = node.requiredText("resource_type");
        String name = node.text("source_name").map(source -> source + ".").orElse("")
                + node.get("name")
                + (type.equals("model")
                        ? node.text("version").map(version -> ".v" + version).orElse("")
                        : "");
        return switch (form) {
            case NAME -> name;
            case PATH -> node.requiredText("original_file_path");
            case SELECTOR ->
                Set.of("source", "exposure", "unit_test").contains(type)
                        ? type + ":" + node.get("package_name") + "." + name
                        : String.join(".", node.texts("fqn"));
            case JSON -> json(Json.MAPPER.valueToTree(entry), keys.isEmpty() ? USUAL_KEYS : keys);
        };
    }

    private static String json(JsonNode entry, List<String> keys) {
        ObjectNode line = Json.MAPPER.createObjectNode();
        for (String key : keys.stream()
                .flatMap(Splitter.on(' ').omitEmptyStrings()::splitToStream)
                .toList()) {
            JsonNode value = entry.at("/" + key.replace('.', '/'));
            if (!value.isMissingNode()) {
                line.set(key, value);
            }
        }
        return line.toString();
    }
}
