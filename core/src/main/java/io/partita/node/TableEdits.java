package io.partita.node;

import com.google.common.collect.Lists;
import io.partita.base.Digests;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.journal.PublishPlan;
import io.partita.node.FreedFolders.Freed;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Makes one change of a template to a table, under its lock. An entry goes before its files, so that no reader meets a
 * table that lacks some. Each change can be cut short and made again.
 */
record TableEdits(
        ModelRun run,
        Catalog catalog,
        Replay replay,
        Remarks remarks,
        TableGuard guard,
        Reprojection reprojection,
        FreedFolders folders,
        CatalogChanges.Place place,
        boolean custom) {
    void unregister(TableName table) {
        if (catalog.find(table).isPresent()) {
            announce("DROP", table);
            catalog.unregister(List.of(table));
        }
    }

    void drop(TableName table) {
        Freed freed = folders.ofWhole(table);
        unregister(table);
        if (!isWatched(table) && !freed.own().isEmpty()) {
            guard.expire(table);
            folders.delete(freed.own())
                    .ifPresent(reader -> remarks.warn(
                            "Some files of %s were not deleted, because %s points to them".formatted(table, reader)));
        }
        freed.foreign().stream()
                .findFirst()
                .ifPresent(folder ->
                        remarks.warn("%s was dropped, but its files stay in %s, which is no folder of the project's"
                                .formatted(table, folder)));
    }

    /** A table with commits cannot be read without its files, so it goes. One without partitions gets a new folder. */
    void empty(TableName table) {
        Freed freed = folders.ofWhole(table).requireOwn();
        TableDefinition live = catalog.find(table).orElse(null);
        if (live != null && live.hasCommits()) {
            unregister(table);
        } else if (live != null && !live.isView()) {
            announce("ALTER", table);
            if (live.isPartitioned()) {
                byGlue(table, () -> unregister(table, catalog.partitions(table, live)));
            } else {
                String name = run.id() + Digests.of(place.key()).substring(0, 8);
                update(table, old -> old.at(DataHome.moved(old.folder().orElseThrow(), name)));
            }
        }
        if (!isWatched(table) && !freed.own().isEmpty()) {
            guard.expire(table);
            folders.requireDeleted(freed.own());
        }
    }

    void dropPartitions(TableName table, List<String> conditions) {
        byGlue(table, () -> {
            List<Partition> chosen = catalog.partitionsOf(table).meetingAny(conditions);
            folders.of(table, () -> PublishPlan.foldersOf(null, chosen)).requireOwn();
            if (!chosen.isEmpty()) {
                announce("ALTER", table);
                unregister(table, chosen);
            }
        });
        if (!isWatched(table)) {
            folders.requireDeleted(folders.of(table, List::of).own());
        }
    }

    /** Athena renames only Iceberg tables, and does that in the same way. */
    void rename(TableName from, TableName to) {
        TableDefinition table = replay.once(place.key() + "_table", TableDefinition.class, () -> {
            if (catalog.find(to).isPresent()) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "%s cannot be renamed to %s, which exists. Drop that first".formatted(from, to));
            }
            return get(from);
        });
        if (catalog.find(from).isPresent()) {
            if (!isWatched(from)) {
                guard.requireNoTrial(from);
            }
            announce("ALTER", to);
            announce("DROP", from);
            catalog.createIfAbsent(to, table);
            catalog.partitionsOf(to).create(catalog.partitions(from, table));
            catalog.unregister(List.of(from));
        }
    }

    /** The replaced files stay for the table's retention, as those of a run do. */
    void repoint(TableName table, TableName like) {
        TableDefinition next = get(like);
        TableDefinition live = get(table);
        List<Partition> old = catalog.partitions(table, live);
        Freed freed = folders.of(table, () -> PublishPlan.foldersOf(live, old));
        announce("ALTER", table);
        if (!isWatched(table)) {
            guard.retire(table, place.key().replace('/', '_'), freed.own());
        }
        List<Partition> partitions = catalog.partitions(like, next);
        Set<List<String>> had = old.stream().map(Partition::values).collect(Collectors.toSet());
        Set<List<String>> staying = partitions.stream().map(Partition::values).collect(Collectors.toSet());
        unregister(
                table,
                old.stream()
                        .filter(partition -> !staying.contains(partition.values()))
                        .toList());
        update(table, _ -> next);
        catalog.partitionsOf(table)
                .update(partitions.stream()
                        .filter(partition -> had.contains(partition.values()))
                        .toList());
        catalog.partitionsOf(table)
                .create(partitions.stream()
                        .filter(partition -> !had.contains(partition.values()))
                        .toList());
    }

    void update(TableName table, UnaryOperator<TableDefinition> change) {
        Catalog.Versioned live = catalog.findVersioned(table).orElseThrow(() -> missing(table));
        catalog.update(table, change.apply(live.definition()), live.version());
    }

    void announce(String verb, TableName table) {
        if (guard.isOwn(table)) {
            place.beforeWriting().accept(verb + " TABLE " + table.quoted());
        }
        if (!isWatched(table)) {
            if (!verb.equals("DROP")) {
                guard.requireNoTrial(table);
            }
            guard.settle(table);
        }
    }

    private void byGlue(TableName table, Runnable work) {
        reprojection.byGlue(table, place.key(), () -> announce("ALTER", table), work);
    }

    /** What a hook does to its own model's table can be undone, so the files stay until that has expired. */
    private boolean isWatched(TableName table) {
        return guard.isOwn(table) && !custom;
    }

    private void unregister(TableName table, List<Partition> partitions) {
        catalog.partitionsOf(table).unregister(Lists.transform(partitions, Partition::values));
    }

    private TableDefinition get(TableName table) {
        return catalog.find(table).orElseThrow(() -> missing(table));
    }

    private static PartitaException missing(TableName table) {
        return new PartitaException(ErrorCode.NOT_FOUND, "There is no table " + table);
    }
}
