package io.partita.journal;

import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.spi.Extras;
import io.partita.spi.Layout;
import io.partita.spi.Partition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A {@link PublishPlan} as stored: gzipped JSON in which each distinct layout stands once. */
record StoredPlan(int formatVersion, PublishPlan outline, List<Layout> layouts, List<StoredChange> changes) {
    private static final int FORMAT_VERSION = 2;

    /** Version 1 lacks the known files and the entries' extras, which may both be absent in version 2 as well. */
    private static final int OLDEST_VERSION = 1;

    record StoredChange(
            @Nullable StoredPartition before, @Nullable StoredPartition after) {}

    record StoredPartition(
            List<String> values,
            String location,
            int layout,
            Map<String, String> parameters,
            @Nullable Extras extras) {}

    static byte[] encode(PublishPlan plan) {
        Map<Layout, Integer> layouts = new LinkedHashMap<>();
        List<StoredChange> changes = plan.changes().stream()
                .map(change -> new StoredChange(store(change.before(), layouts), store(change.after(), layouts)))
                .toList();
        StoredPlan stored =
                new StoredPlan(FORMAT_VERSION, plan.withChanges(List.of()), List.copyOf(layouts.keySet()), changes);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            Json.MAPPER.writeValue(zipped, stored);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static PublishPlan decode(S3Path path, byte[] content) {
        StoredPlan stored;
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(content))) {
            stored = Json.MAPPER.readValue(json, StoredPlan.class);
        } catch (IOException e) {
            throw TableJournal.unreadable(path, e);
        }
        if (stored.formatVersion != OLDEST_VERSION) {
            TableJournal.requireVersion(path, stored.formatVersion, FORMAT_VERSION);
        }
        return stored.outline.withChanges(stored.changes.stream()
                .map(change -> new PublishPlan.Change(stored.restore(change.before), stored.restore(change.after)))
                .toList());
    }

    private static @Nullable StoredPartition store(@Nullable Partition partition, Map<Layout, Integer> layouts) {
        if (partition == null) {
            return null;
        }
        int layout = layouts.computeIfAbsent(partition.layout(), _ -> layouts.size());
        return new StoredPartition(
                partition.values(), partition.location(), layout, partition.parameters(), partition.extras());
    }

    private @Nullable Partition restore(@Nullable StoredPartition stored) {
        return stored == null
                ? null
                : new Partition(
                        stored.values, stored.location, layouts.get(stored.layout), stored.parameters, stored.extras);
    }
}
