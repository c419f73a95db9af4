package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** The methods {@code jobs.insert} and {@code jobs.get}. A job is done at once, but only a later call is told how. */
final class JobsApi {
    private static final int LOADS_A_DAY = 1500;

    private final TablesApi tables;
    private final BigQueryStore storage;

    /** By table and day, since the stack started. Failed ones count. */
    private final Multiset<String> loads = HashMultiset.create();

    JobsApi(TablesApi tables) {
        this.tables = tables;
        this.storage = tables.storage();
    }

    static void requireSupported(JsonNode job) {
        JsonNode configuration = job.path("configuration");
        if (configuration.has("load") == configuration.has("copy")
                || configuration.path("dryRun").asBoolean()) {
            throw Errors.unsupported("jobs other than one load or one copy");
        }
        if (configuration.has("load")) {
            UploadJob.requireSupported(configuration.path("load"));
        } else {
            CopyJob.requireSupported(configuration.path("copy"));
        }
    }

    JsonNode insert(String project, ObjectNode job, InputStream upload, BooleanSupplier fails) throws IOException {
        requireSupported(job);
        String kind = job.path("configuration").has("load") ? "load" : "copy";
        JsonNode work = job.path("configuration").path(kind);
        TableId destination = TableId.of(work.path("destinationTable"));
        String id = job.at("/jobReference/jobId").asText("job_" + UUID.randomUUID());
        require(id.matches("[\\w-]{1,1024}"), "Invalid job ID \"" + id + "\".");
        String location = DatasetsApi.location(
                job.at("/jobReference/location").asText(locationOf(destination).orElse("US")));
        String key = key(project, location, id);
        if (storage.jobs.contains(key)) {
            throw Errors.duplicate("Job " + key);
        }
        String now = Long.toString(Instant.now().toEpochMilli());
        job.put("kind", "bigquery#job").put("id", key);
        job.putObject("jobReference").put("projectId", project).put("jobId", id).put("location", location);
        job.putObject("statistics").put("creationTime", now).put("startTime", now);
        job.putObject("status").put("state", "RUNNING");

        ObjectNode done = job.deepCopy();
        ObjectNode status = done.putObject("status").put("state", "DONE");
        try {
            if (fails.getAsBoolean()) {
                throw new AwsError(500, "backendError", "A failure was injected through /_faults.", Map.of());
            }
            requireIn(location, destination);
            Object statistics = kind.equals("load") ? load(work, destination, upload) : copy(work, location);
            done.withObjectProperty("statistics").set(kind, Json.MAPPER.valueToTree(statistics));
        } catch (AwsError e) {
            ObjectNode error =
                    status.putObject("errorResult").put("reason", e.code()).put("message", e.getMessage());
            status.putArray("errors").add(error);
        }
        done.withObjectProperty("statistics")
                .put("endTime", Long.toString(Instant.now().toEpochMilli()));
        storage.jobs.put(key, done.toString());
        return job;
    }

    /** Outside the US and the EU, a job is found only with its location. */
    JsonNode get(String project, Optional<String> location, String id) {
        return location.map(DatasetsApi::location).map(List::of).orElse(List.of("US", "EU")).stream()
                .flatMap(place -> storage.jobs.get(key(project, place, id)).stream())
                .findFirst()
                .map(json -> Json.read(json, JsonNode.class))
                .orElseThrow(() -> Errors.notFound("Job " + project + ":" + id));
    }

    private Object load(JsonNode work, TableId destination, InputStream upload) throws IOException {
        if (loads.add(destination.key() + " " + LocalDate.now(ZoneOffset.UTC), 1) >= LOADS_A_DAY) {
            throw Errors.quota("a table takes " + LOADS_A_DAY + " load jobs a day");
        }
        return new UploadJob(tables, work).run(upload);
    }

    private Object copy(JsonNode work, String location) {
        CopyJob copy = new CopyJob(tables, work);
        requireIn(location, copy.source());
        return copy.run();
    }

    private void requireIn(String location, TableId table) {
        if (locationOf(table).filter(location::equals).isEmpty()) {
            throw Errors.notFound("Dataset " + table.datasetKey() + " was not found in location " + location);
        }
    }

    private Optional<String> locationOf(TableId table) {
        return storage.datasets
                .get(table.datasetKey())
                .map(json -> Json.read(json, JsonNode.class).path("location").asText());
    }

    private static String key(String project, String location, String id) {
        return project + ":" + location + "." + id;
    }
}
