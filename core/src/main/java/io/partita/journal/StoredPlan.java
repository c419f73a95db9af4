package io.partita.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.TableChange.Change;
import io.partita.spi.Extras;
import io.partita.spi.Layout;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A {@link PublishPlan} as stored: gzipped JSON in which each distinct layout stands once. */
record StoredPlan(
        int formatVersion,
        Outline outline,
        List<Layout> layouts,
        List<StoredChange> changes,
        @Nullable ProtectionChange protection) {
    private static final int FORMAT_VERSION = 4;

    /**
     * Each version only adds what may be absent: version 2 the known files and the entries' extras, version 3 a commit's
     * backup and its record of loaded files, and version 4 what a projected table needs, and
     * the tags and filters.
     */
    private static final int OLDEST_VERSION = 1;

    /** The fields of every kind of plan, side by side. Only a backup's pointers list their changes here. */
    record Outline(
            Instant plannedAt,
            @Nullable TableDefinition before,
            @Nullable TableDefinition after,
            boolean replacesTable,
            List<Change> changes,
            List<Copy> copies,
            List<S3Path> stagedFolders,
            int stagedFiles,
            String partitionsDigest,
            @Nullable StoredBackup backup,
            @JsonProperty("iceberg") @Nullable JsonNode commit,
            @Nullable KnownFiles knownFiles,
            @Nullable ProjectionPlan projected) {
        static Outline of(PublishPlan plan, List<Change> changes) {
            TableChange table = plan.change();

            return new Outline(
                    table.plannedAt(),
                    table.before(),
                    table.after(),
                    table.replacesTable(),
                    changes,
                    plan.copies(),
                    plan.stagedFolders(),
                    plan.stagedFiles(),
                    plan instanceof PublishPlan.Hive hive ? hive.partitionsDigest() : "",
                    plan.backup() instanceof PublishPlan.Backup backup ? StoredBackup.of(backup) : null,
                    plan instanceof PublishPlan.Commit own ? own.details() : null,
                    table.knownFiles(),
                    plan.projected());
        }

        PublishPlan plan(List<Change> all) {
            TableChange table = new TableChange(plannedAt, before, after, replacesTable, all, knownFiles);
            PublishPlan.Backup kept = backup == null ? null : backup.restore();
            return commit != null
                    ? new PublishPlan.Commit(table, stagedFolders, stagedFiles, commit, kept)
                    : new PublishPlan.Hive(
                            table, stagedFolders, stagedFiles, copies, partitionsDigest, kept, projected);
        }
    }

    record StoredBackup(
            TableName table,
            S3Path home,
            List<Copy> copies,
            Outline pointers,
            @Nullable List<S3Path> retired) {
        static StoredBackup of(PublishPlan.Backup backup) {
            PublishPlan pointers = new PublishPlan.Hive(backup.pointers(), List.of(), 0, List.of(), "", null);
            return new StoredBackup(
                    backup.table(),
                    backup.home(),
                    backup.copies(),
                    Outline.of(pointers, pointers.change().changes()),
                    backup.retired());
        }

        PublishPlan.Backup restore() {
            return new PublishPlan.Backup(
                    table, home, copies, pointers.plan(pointers.changes).change(), retired);
        }
    }

    record StoredChange(
            @Nullable StoredPartition before, @Nullable StoredPartition after) {}

    record StoredPartition(
            List<String> values,
            String location,
            int layout,
            Map<String, String> parameters,
            @Nullable Extras extras) {}

    record Whole(PublishPlan plan, @Nullable ProtectionChange protection) {}

    static byte[] encode(PublishPlan plan, @Nullable ProtectionChange protection) {
        Map<Layout, Integer> layouts = new LinkedHashMap<>();
        List<StoredChange> changes = plan.change().changes().stream()
                .map(change -> new StoredChange(store(change.before(), layouts), store(change.after(), layouts)))
                .toList();
        return Json.zipped(new StoredPlan(
                FORMAT_VERSION, Outline.of(plan, List.of()), List.copyOf(layouts.keySet()), changes, protection));
    }

    static Whole decode(S3Path path, byte[] content) {
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(content))) {
            StoredPlan stored = Json.MAPPER.readValue(json, StoredPlan.class);
            if (stored.formatVersion < OLDEST_VERSION || stored.formatVersion > FORMAT_VERSION) {
                TableJournal.requireVersion(path, stored.formatVersion, FORMAT_VERSION);
            }
            PublishPlan plan = stored.outline.plan(stored.changes.stream()
                    .map(change -> new Change(stored.restore(change.before), stored.restore(change.after)))
                    .toList());
            return new Whole(plan, stored.protection);
        } catch (IOException e) {
            throw TableJournal.unreadable(path, e);
        }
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
