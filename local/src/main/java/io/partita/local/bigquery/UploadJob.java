package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.partita.base.Json;
import io.partita.local.bigquery.Schemas.Change;
import io.partita.local.bigquery.StoredTable.Segment;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** One load of an upload of JSON Lines. It changes the table at its end, or not at all. */
final class UploadJob {
    private static final int BUFFERED_CHARACTERS = 8 << 20;
    private static final ObjectReader LINE = Json.MAPPER
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final BigQueryStore storage;
    private final JsonNode load;
    private final JobTarget target;
    private final JsonNode given;
    private final Map<String, List<String>> buffered = new HashMap<>();
    private final Map<String, List<Segment>> written = new HashMap<>();
    private long characters;
    private long rows;
    private long bad;

    UploadJob(TablesApi tables, JsonNode load) {
        this.storage = tables.storage();
        this.load = load;
        this.target = JobTarget.of(tables, load, "WRITE_APPEND", load);
        this.given = load.hasNonNull("schema")
                ? Schemas.checked(load.at("/schema/fields"))
                : target.table().fields();
    }

    /** What a job must not ask for here. */
    static void requireSupported(JsonNode load) {
        if (!load.path("sourceFormat").asText().equals("NEWLINE_DELIMITED_JSON")) {
            throw Errors.unsupported("loads of any sourceFormat but NEWLINE_DELIMITED_JSON");
        }
        if (!load.path("sourceUris").isEmpty() || load.path("autodetect").asBoolean()) {
            throw Errors.unsupported("sourceUris or autodetect");
        }
    }

    /** Gives the job's statistics. */
    Map<String, String> run(InputStream upload) throws IOException {
        require(!given.isEmpty(), "No schema specified on job or table.");
        if (new StoredLayout(load).isPartitioned() || load.has("clustering")) {
            target.requireLayoutOf(new StoredLayout(load));
        }
        Set<Change> allowed = allowedChanges();
        JsonNode fields =
                target.takesSchema() ? given : Schemas.changed(target.table().fields(), given, allowed);
        StoredLayout layout = target.table().withFields(fields).layout();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(unzipped(upload), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    take(line, layout);
                }
            }
            flush();
            target.commit(storage, fields, written);
        } finally {
            storage.release(written.values().stream().flatMap(List::stream));
        }
        return Map.of("inputFiles", "1", "outputRows", Long.toString(rows), "badRecords", Long.toString(bad));
    }

    private Set<Change> allowedChanges() {
        Set<Change> allowed = EnumSet.of(Change.OMISSION);
        for (JsonNode option : load.path("schemaUpdateOptions")) {
            require(option.asText().matches("ALLOW_FIELD_(ADDITION|RELAXATION)"), "Invalid option: " + option);
            require(
                    !target.truncates() || target.id().partition() != null,
                    "Schema update options should only be specified with WRITE_APPEND disposition, or with WRITE_TRUNCATE disposition on a table partition.");
            allowed.add(Change.valueOf(option.asText()));
        }
        return allowed;
    }

    private void take(String line, StoredLayout layout) {
        JsonNode row;
        try {
            row = CellValues.stored(
                    given, LINE.readTree(line), load.path("ignoreUnknownValues").asBoolean());
        } catch (JacksonException | IllegalArgumentException e) {
            bad++;
            require(
                    bad <= load.path("maxBadRecords").asLong(),
                    "Error while reading data, in row %d: %s".formatted(rows + bad, e.getMessage()));
            return;
        }
        String decorator = target.id().partition();
        String partition = layout.partitionOf(row, decorator);
        require(
                decorator == null || decorator.equals(partition),
                "Some rows belong to different partitions rather than destination partition " + decorator);
        buffered.computeIfAbsent(partition, _ -> new ArrayList<>()).add(row.toString());
        rows++;
        characters += line.length();
        if (characters > BUFFERED_CHARACTERS) {
            flush();
        }
    }

    private void flush() {
        buffered.forEach((partition, some) ->
                written.computeIfAbsent(partition, _ -> new ArrayList<>()).add(storage.write(some)));
        buffered.clear();
        characters = 0;
    }

    private static InputStream unzipped(InputStream upload) throws IOException {
        InputStream bytes = new BufferedInputStream(upload);
        bytes.mark(2);
        boolean zipped = (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        return zipped ? new GZIPInputStream(bytes) : bytes;
    }
}
