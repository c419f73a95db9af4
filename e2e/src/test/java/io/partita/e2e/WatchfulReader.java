package io.partita.e2e;

import static io.partita.e2e.TestStack.CATALOG;
import static io.partita.e2e.TestStack.STORE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.hive.Offline;
import io.partita.iceberg.GlueEntry;
import io.partita.journal.PublishPlan;
import io.partita.local.gateway.Call;
import io.partita.local.gateway.CallListener;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a table's catalog entry and files after every change that the pipeline makes, and notes each gap it meets. */
final class WatchfulReader implements CallListener {
    /** The partition that only another writer writes to. */
    static final int RIVALS_KEY = 1000;

    private final Shop shop;
    private final Set<S3Path> everLive = new HashSet<>();
    private final List<String> gaps = new ArrayList<>();
    private Set<Integer> lastingKeys = Set.of();
    private List<Map<Integer, Long>> wholeStates = List.of();
    private final Map<S3Path, IcebergFiles> commits = new HashMap<>();
    private int looks;

    /** The partition keys at the last look; null if a query would have failed then. */
    private List<Column> readableKeys;

    WatchfulReader(Shop shop) {
        this.shop = shop;
        this.readableKeys =
                CATALOG.find(shop.model).map(TableDefinition::partitionKeys).orElse(null);
    }

    /** Says what the table holds before and after the next run. */
    synchronized void expect(ExpectedTable before, ExpectedTable after) {
        lastingKeys = Sets.intersection(before.keys(), after.keys());
        wholeStates = List.of(withoutRival(before.rowsByKey()), withoutRival(after.rowsByKey()));
    }

    @Override
    public void completed(Call call, int status) {
        if (call.mutating() && TestStack.isFromAFunction(call) && call.text().contains(shop.database)) {
            look(call.operation());
        }
    }

    synchronized List<String> gaps() {
        assertThat(looks).isPositive();
        return List.copyOf(gaps);
    }

    /** The files that a query could at some time have started to read. */
    synchronized Set<S3Path> everLive() {
        return Set.copyOf(everLive);
    }

    private synchronized void look(String after) {
        looks++;
        TableDefinition table = CATALOG.find(shop.model).orElse(null);
        List<Column> keysBefore = readableKeys;
        readableKeys = table == null || Offline.is(table) ? null : table.partitionKeys();
        if (table == null && keysBefore != null && !lastingKeys.isEmpty()) {
            gaps.add("the table went, without having been offline, after " + after);
        }
        if (readableKeys == null) {
            return;
        }
        if (table.isIceberg()) {
            lookAtIceberg(table, after);
            return;
        }
        List<Partition> partitions =
                table.isPartitioned() ? CATALOG.partitionsOf(shop.model).all() : List.of();
        Set<String> present = partitions.stream()
                .map(partition -> partition.values().getFirst())
                .collect(Collectors.toSet());
        if (table.isPartitioned() && !lastingKeys.stream().map(String::valueOf).allMatch(present::contains)) {
            gaps.add("of " + lastingKeys + ", only " + present + " after " + after);
        }
        boolean isNewEntry = table.isPartitioned() && !readableKeys.equals(keysBefore);
        if (isNewEntry && !isWhole(present)) {
            gaps.add("a new entry with the partitions " + present + ", of " + wholeStates + ", after " + after);
        }
        Map<S3Path, List<S3Path>> files =
                STORE.list(shop.dataDir).map(ObjectStore.Listed::path).collect(Collectors.groupingBy(S3Path::parent));
        for (S3Path folder : PublishPlan.foldersOf(table, partitions)) {
            if (files.containsKey(folder)) {
                everLive.addAll(files.get(folder));
            } else {
                gaps.add(folder + " is empty after " + after);
            }
        }
    }

    private boolean isWhole(Set<String> partitions) {
        Set<Integer> keys = partitions.stream()
                .map(Integer::valueOf)
                .filter(key -> key != RIVALS_KEY)
                .collect(Collectors.toSet());
        return !keys.isEmpty()
                && wholeStates.stream().anyMatch(state -> state.keySet().equals(keys));
    }

    /** An Iceberg table must be wholly as it was before the run, or wholly as it is after. */
    private void lookAtIceberg(TableDefinition table, String after) {
        IcebergFiles files = commits.computeIfAbsent(GlueEntry.metadataOf(table), _ -> IcebergFiles.of(table));
        if (!wholeStates.contains(withoutRival(files.rowsByKey()))) {
            gaps.add("the rows " + files.rowsByKey() + ", of " + wholeStates + ", after " + after);
        }
        if (!shop.files().containsAll(files.paths())) {
            gaps.add("a file is missing after " + after);
        }
        everLive.addAll(files.paths());
    }

    private static Map<Integer, Long> withoutRival(Map<Integer, Long> rows) {
        return Maps.filterKeys(rows, key -> key != RIVALS_KEY);
    }
}
