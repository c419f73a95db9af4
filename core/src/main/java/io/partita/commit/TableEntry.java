package io.partita.commit;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.catalog.OfflineSwitch;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a table's own Glue entry from a plan's old state to its new one. An entry that has only some of its partitions
 * is {@link OfflineSwitch}, so readers get the old table, the new one or an error.
 */
record TableEntry(Catalog catalog, Clock clock, TableName table, TableChange plan) {
    /** A query reads the entry and then its partitions. One that has just read the old entry gets this long for the rest. */
    private static final Duration PLANNING = Duration.ofSeconds(2);

    boolean isChanged(@Nullable TableDefinition live) {
        boolean onlyCommentsDiffer =
                Definitions.match(plan.before(), plan.after()) && !Objects.equals(plan.before(), plan.after());
        return Definitions.match(live, plan.after()) && !onlyCommentsDiffer;
    }

    void change(Catalog.@Nullable Versioned current) {
        TableDefinition wanted = plan.after() == null ? null : wanted(plan.after(), current);
        if (current != null && wanted != null && canBeUpdated(current.definition(), wanted)) {
            catalog.update(table, wanted, current.version());
            return;
        }
        if (current != null) {
            remove(current);
        }
        if (wanted != null) {
            catalog.createIfAbsent(table, wanted);
            if (!Definitions.match(catalog.get(table), wanted)) {
                throw new PartitaException(ErrorCode.TABLE_CHANGED, table + " has been created by someone else");
            }
        }
    }

    /** Whether the new entry starts without its partitions. */
    boolean startsOffline() {
        TableDefinition before = plan.before();
        return plan.after() != null
                && plan.after().isPartitioned()
                && (before == null || plan.replacesTable() || OfflineSwitch.is(before));
    }

    /** Opens the table to readers, unless the plan restores one that was offline before. */
    void bringOnline() {
        Catalog.Versioned current = catalog.findVersioned(table).orElse(null);
        if (current != null
                && OfflineSwitch.is(current.definition())
                && !OfflineSwitch.is(requireNonNull(plan.after()))) {
            catalog.update(table, OfflineSwitch.lifted(current.definition()), current.version());
        }
    }

    private TableDefinition wanted(TableDefinition after, Catalog.@Nullable Versioned current) {
        TableDefinition merged = current == null || plan.before() == null
                ? after
                : Inheritance.rebased(
                        OfflineSwitch.lifted(plan.before()),
                        OfflineSwitch.lifted(after),
                        OfflineSwitch.lifted(current.definition()));
        return startsOffline() || OfflineSwitch.is(after) ? OfflineSwitch.taken(merged) : merged;
    }

    /** An update names the version that it replaces, which a deletion cannot. But it would leave old partitions. */
    private boolean canBeUpdated(TableDefinition live, TableDefinition wanted) {
        return !plan.replacesTable() || (!live.isPartitioned() && live.isView() == wanted.isView());
    }

    private void remove(Catalog.Versioned current) {
        TableDefinition live = current.definition();
        if (live.isPartitioned() && plan.after() != null) {
            catalog.update(table, OfflineSwitch.taken(live), current.version());
            clock.sleep(PLANNING);
        }
        if (live.isPartitioned() && plan.knownFiles() != null) {
            requireOnlyPlannedPartitions(live);
        }
        catalog.unregister(List.of(table));
    }

    /** The partitions go with the entry, and no rollback could bring back one that the plan does not know. */
    private void requireOnlyPlannedPartitions(TableDefinition asFound) {
        Set<String> planned = plan.changes().stream()
                .map(Change::before)
                .filter(Objects::nonNull)
                .map(Partition::location)
                .collect(Collectors.toSet());
        for (Partition partition : catalog.partitionsOf(table).all()) {
            if (!planned.contains(partition.location())) {
                String version = catalog.findVersioned(table).orElseThrow().version();
                catalog.update(table, asFound, version);
                throw new PartitaException(
                        ErrorCode.TABLE_CHANGED,
                        "The partition %s of %s has been written by someone else".formatted(partition.values(), table));
            }
        }
    }
}
