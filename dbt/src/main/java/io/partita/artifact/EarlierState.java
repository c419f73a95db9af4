package io.partita.artifact;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The artifacts of an earlier run, be it Partita's or dbt's. Each is read when it is first needed. */
public final class EarlierState {
    /** The sources.json that the earlier one is compared with. */
    public static final String CURRENT_SOURCES = "current-sources.json";

    private final String place;
    private final Function<String, Optional<byte[]>> files;
    private final Map<String, byte[]> read = new TreeMap<>();
    private final Map<String, JsonNode> parsed = new HashMap<>();

    /** @param files finds a file by its name */
    public EarlierState(String place, Function<String, Optional<byte[]>> files) {
        this.place = place;
        this.files = files;
    }

    public String place() {
        return place;
    }

    /** The files that have been needed so far, by name. */
    public Map<String, byte[]> used() {
        return read;
    }

    public JsonNode get(Artifact artifact) {
        String hint = artifact == Artifact.SOURCES ? "`source freshness`" : "a run";
        return get(
                artifact,
                artifact.fileName(),
                "The state '%s' has no %s. Name the folder that %s wrote it to, such as a copy of target/"
                        .formatted(place, artifact.fileName(), hint));
    }

    JsonNode currentSources() {
        return get(
                Artifact.SOURCES,
                CURRENT_SOURCES,
                "source_status needs a sources.json of now. Run `source freshness` first");
    }

    private JsonNode get(Artifact artifact, String name, String missing) {
        return parsed.computeIfAbsent(name, _ -> {
            byte[] bytes = files.apply(name).orElseThrow(() -> new PartitaException(missing));
            JsonNode json = parse(name, bytes);
            String schema = json.path("metadata").path("dbt_schema_version").asText();
            if (!schema.contains(artifact.schemaFamily()) || schema.matches(".*/manifest/v[1-6]\\.json")) {
                throw new PartitaException(
                        "%s/%s is not a %s of Partita, or of dbt 1.3 or later: its schema is '%s'. Write it anew"
                                .formatted(place, name, artifact.fileName(), schema));
            }
            read.put(name, bytes);
            return json;
        });
    }

    private JsonNode parse(String name, byte[] bytes) {
        try {
            return Json.read(bytes, JsonNode.class);
        } catch (UncheckedIOException e) {
            throw new PartitaException(place + "/" + name + " is not whole JSON. Copy or write it again", e);
        }
    }
}
