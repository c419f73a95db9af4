package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The methods {@code datasets.*}, and {@code projects.list}. Every project exists. */
record DatasetsApi(BigQueryStore storage) {
    /** How long a sandbox keeps anything. */
    static final long SANDBOX_MILLIS = Duration.ofDays(60).toMillis();

    /** A project without billing, which here is one whose id says so. */
    static boolean isSandbox(String project) {
        return project.endsWith("-sandbox");
    }

    static String location(String written) {
        return written.matches("(?i)us|eu") ? written.toUpperCase(Locale.ROOT) : written.toLowerCase(Locale.ROOT);
    }

    JsonNode insert(String project, ObjectNode dataset) {
        String name = dataset.at("/datasetReference/datasetId").asText();
        require(name.matches("\\w{1,1024}"), "Invalid dataset ID \"" + name + "\".");
        String location = location(dataset.path("location").asText("US"));
        require(location.matches("US|EU|[a-z]+-[a-z]+\\d+"), "Invalid dataset location: " + location);
        require(
                dataset.path("defaultTableExpirationMs").asLong(Long.MAX_VALUE)
                        >= Duration.ofHours(1).toMillis(),
                "The default table expiration must be at least 3600000 ms.");
        String key = project + ":" + name;
        if (storage.datasets.contains(key)) {
            throw Errors.duplicate("Dataset " + key);
        }
        if (isSandbox(project)) {
            for (String member : List.of("defaultTableExpirationMs", "defaultPartitionExpirationMs")) {
                dataset.put(
                        member, Long.toString(Math.min(dataset.path(member).asLong(SANDBOX_MILLIS), SANDBOX_MILLIS)));
            }
        }
        dataset.putObject("datasetReference").put("projectId", project).put("datasetId", name);
        dataset.put("kind", "bigquery#dataset")
                .put("id", key)
                .put("location", location)
                .put("creationTime", Long.toString(Instant.now().toEpochMilli()));
        storage.datasets.put(key, dataset.toString());
        return dataset;
    }

    void delete(String key, boolean withContents) {
        storage.dataset(key);
        require(withContents || storage.tablesOf(key).isEmpty(), "Dataset " + key + " is still in use");
        storage.removeAll(key);
        storage.datasets.remove(key);
    }

    Object list(String project) {
        return Map.of("kind", "bigquery#datasetList", "datasets", all(project + ":"));
    }

    /** Those that have a dataset. */
    Object projects() {
        return Map.of(
                "kind",
                "bigquery#projectList",
                "projects",
                all("").stream()
                        .map(dataset ->
                                dataset.at("/datasetReference/projectId").asText())
                        .distinct()
                        .map(id -> Map.of("id", id, "projectReference", Map.of("projectId", id)))
                        .toList());
    }

    private List<JsonNode> all(String prefix) {
        return storage.datasets
                .scan(prefix)
                .map(entry -> Json.read(entry.getValue(), JsonNode.class))
                .toList();
    }
}
