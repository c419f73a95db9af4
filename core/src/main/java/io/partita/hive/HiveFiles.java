package io.partita.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.commit.Definitions;
import io.partita.lineage.Unproved;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Layout;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.version.Seen;
import io.partita.version.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes the version of a Hive table from a listing of its files, as Glue knows nothing of those that come and go. */
public record HiveFiles(ObjectStore store, Catalog catalog, Clock clock, BooleanSupplier outOfTime)
        implements Seen.Look {
    /** Parameters that change without any row doing so. */
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "comment|partita_.*|transient_lastDdlTime|last_modified_.*|(presto|trino)_(version|query_id)"
                    + "|numRows|numFiles|rawDataSize|totalSize|COLUMN_STATS_ACCURATE|STATS_GENERATED.*"
                    + "|recordCount|objectCount|sizeKey|averageRecordSize|UPDATED_BY_CRAWLER|CRAWL_RUN_ID|Crawler.*",
            Pattern.CASE_INSENSITIVE);

    /** Formats whose rows, or schema, are not simply those of the files in a folder. */
    private static final Pattern INDIRECT = Pattern.compile("(?i)symlink|hoodie|hudi|delta|^null$");

    @Override
    public Seen at(TableName name, TableDefinition table) {
        Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        parameters.putAll(table.parameters());
        if (parameters.containsKey("avro.schema.url")
                || !parameters.getOrDefault("table_type", "hive").matches("(?i)hive|external_table")
                || INDIRECT.matcher(parameters.getOrDefault("spark.sql.sources.provider", ""))
                        .find()) {
            throw indirect(name);
        }
        boolean projected =
                table.isPartitioned() && "true".equalsIgnoreCase(parameters.get(ProjectionSettings.ENABLED));
        String shape = Digests.of(
                digestOf(name, table.layout()),
                Json.text(Definitions.typed(table.partitionKeys())),
                digestOf(table.parameters()),
                projected ? String.valueOf(table.location()) : "");
        if (projected) {
            S3Path root = ProjectionSettings.rootOf(table).orElseThrow(() -> scattered(name));
            return new ProjectedFiles(table, root, clock.now()).look(shape, store.list(root), file -> hash(name, file));
        }
        if (!table.isPartitioned()) {
            S3Path folder = folderOf(name, table.location());
            Long sum = sums(name, Set.of(folder)).get(folder);
            Version version = new Version(shape, sum == null ? "" : Long.toHexString(sum), null, null, Set.of());
            return new SeenHive(version, table.allColumns(), List.of(), Set.of());
        }
        List<Partition> partitions = catalog.partitions(name, table);
        return SeenHive.partitioned(
                table,
                shape,
                digestsOf(name, partitions),
                partitions.stream().map(Partition::values).collect(Collectors.toSet()));
    }

    private Map<List<String>, String> digestsOf(TableName name, List<Partition> partitions) {
        Map<S3Path, Long> sums = sums(
                name,
                partitions.stream().map(each -> folderOf(name, each.location())).collect(Collectors.toSet()));
        Map<Layout, String> layouts = new HashMap<>();
        Map<List<String>, String> digests = new HashMap<>();
        for (Partition partition : partitions) {
            if (sums.get(folderOf(name, partition.location())) instanceof Long sum) {
                String layout = layouts.computeIfAbsent(partition.layout(), each -> digestOf(name, each));
                digests.put(partition.values(), Digests.of(sum.toString(), layout, digestOf(partition.parameters())));
            }
        }
        return digests;
    }

    /** For each folder with files, the sum of their hashes. A folder may lie in another. */
    private Map<S3Path, Long> sums(TableName name, Set<S3Path> folders) {
        FolderSet set = new FolderSet(folders);
        Map<S3Path, Long> sums = new ConcurrentHashMap<>();
        Parallel.each(
                set.roots(),
                root -> set.filesUnder(root, store).forEach(file -> {
                    long hash = hash(name, file);
                    for (S3Path above = file.path(); !above.key().isEmpty(); above = above.parent()) {
                        if (folders.contains(above.parent()) && file.isReadBelow(above.parent())) {
                            sums.merge(above.parent(), hash, Long::sum);
                        }
                    }
                }));
        return sums;
    }

    private long hash(TableName name, ObjectStore.Listed file) {
        if (outOfTime.getAsBoolean()) {
            throw new Unproved(name + " has more files than can be listed in time");
        }
        return Hashing.farmHashFingerprint64()
                .hashString(file.path() + "\n" + file.bytes() + "\n" + file.tag(), UTF_8)
                .asLong();
    }

    private static String digestOf(TableName name, Layout layout) {
        if (INDIRECT.matcher(String.valueOf(layout.inputFormat())).find()
                || layout.serdeParameters().containsKey("avro.schema.url")) {
            throw indirect(name);
        }
        return Digests.of(
                Json.text(Definitions.typed(layout.columns())),
                layout.inputFormat() + " " + layout.serde() + " " + layout.bucketCount() + layout.bucketColumns(),
                digestOf(layout.serdeParameters()),
                digestOf(layout.parameters()));
    }

    private static String digestOf(Map<String, String> parameters) {
        return Json.text(new TreeMap<>(
                Maps.filterKeys(parameters, key -> !BOOKKEEPING.matcher(key).matches())));
    }

    private static S3Path folderOf(TableName name, @Nullable String location) {
        return S3Path.tryParse(String.valueOf(location)).orElseThrow(() -> scattered(name));
    }

    private static Unproved scattered(TableName name) {
        return new Unproved(name + " is not in one folder of S3");
    }

    private static Unproved indirect(TableName name) {
        return new Unproved("the files of " + name + " do not tell whether it has changed");
    }
}
