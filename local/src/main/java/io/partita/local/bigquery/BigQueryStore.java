package io.partita.local.bigquery;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.local.bigquery.StoredTable.Segment;
import io.partita.local.store.Index;
import io.partita.local.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What BigQuery keeps in the stack's store. Tables and partitions that have expired are never seen. */
final class BigQueryStore {
    static final String ABOUT = "bigquery.about";
    static final String FORMAT_KEY = "format";

    private static final int FORMAT = 1;

    final Index datasets;
    final Index jobs;

    private final Index tables;
    private final Map<String, String> segments;

    BigQueryStore(Store store) {
        Map<String, String> about = store.map(ABOUT);
        int format = Integer.parseInt(about.computeIfAbsent(FORMAT_KEY, _ -> Integer.toString(FORMAT)));
        if (format > FORMAT) {
            throw new PartitaException(
                    ErrorCode.NEWER_FORMAT,
                    "The local stack holds BigQuery's data in format %d, but this Partita reads up to format %d. Upgrade Partita, or use another folder."
                            .formatted(format, FORMAT));
        }
        datasets = store.index("bigquery.datasets");
        jobs = store.index("bigquery.jobs");
        tables = store.index("bigquery.tables");
        segments = store.map("bigquery.segments");
    }

    JsonNode dataset(String key) {
        return Json.read(datasets.get(key).orElseThrow(() -> Errors.notFound("Dataset " + key)), JsonNode.class);
    }

    Optional<StoredTable> find(TableId id) {
        return stored(id.key()).flatMap(BigQueryStore::unexpired);
    }

    /** Checks the decorator too. */
    StoredTable table(TableId id) {
        dataset(id.datasetKey());
        StoredTable table = find(id).orElseThrow(() -> Errors.notFound("Table " + id.key()));
        table.layout().checkDecorator(id.partition());
        return table;
    }

    List<StoredTable> tablesOf(String datasetKey) {
        return all(datasetKey + ".").flatMap(table -> unexpired(table).stream()).toList();
    }

    void put(TableId id, StoredTable table) {
        Optional<StoredTable> old = stored(id.key());
        table.resource().put("lastModifiedTime", Long.toString(Instant.now().toEpochMilli()));
        tables.put(id.key(), Json.text(table));
        old.ifPresent(replaced -> release(replaced.segments(null)));
    }

    void removeAll(String datasetKey) {
        all(datasetKey + ".")
                .forEach(table -> remove(TableId.of(table.resource().path("tableReference"))));
    }

    void remove(TableId id) {
        stored(id.key()).ifPresent(old -> {
            tables.remove(id.key());
            release(old.segments(null));
        });
    }

    Segment write(List<String> rows) {
        Segment segment = new Segment(UUID.randomUUID().toString(), rows.size());
        segments.put(segment.id(), String.join("\n", rows));
        return segment;
    }

    Stream<JsonNode> rows(Segment segment) {
        return requireNonNull(segments.get(segment.id())).lines().map(row -> Json.read(row, JsonNode.class));
    }

    /** Deletes those that no table has. */
    void release(Stream<Segment> candidates) {
        Set<Segment> used = all("").flatMap(table -> table.segments(null)).collect(Collectors.toSet());
        candidates.filter(segment -> !used.contains(segment)).forEach(segment -> segments.remove(segment.id()));
    }

    private Optional<StoredTable> stored(String key) {
        return tables.get(key).map(json -> Json.read(json, StoredTable.class));
    }

    private Stream<StoredTable> all(String prefix) {
        return tables.scan(prefix).map(entry -> Json.read(entry.getValue(), StoredTable.class));
    }

    private static Optional<StoredTable> unexpired(StoredTable table) {
        Instant now = Instant.now();
        table.partitions().keySet().removeIf(partition -> table.layout().hasExpired(partition, now));
        return Optional.of(table)
                .filter(_ -> table.resource().path("expirationTime").asLong(Long.MAX_VALUE) > now.toEpochMilli());
    }
}
