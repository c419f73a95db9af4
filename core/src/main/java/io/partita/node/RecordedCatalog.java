package io.partita.node;

import io.partita.base.Digests;
import io.partita.base.TableName;
import io.partita.compile.Warehouse.Relation;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.table.LiveWarehouse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as templates see it between two statements that may change it. Each answer is stored before it is given.
 * So a replay takes the same branches, even if their statements have since changed the catalog.
 */
record RecordedCatalog(
        Catalog catalog,
        Replay replay,
        String stretch,
        Map<TableName, Description> described,
        Map<String, Listing> listed) {
    record Description(@Nullable Relation relation) {}

    record Databases(List<String> names) {}

    record Listing(Map<String, Relation> relations) {}

    /** @param stretch names the place in the run, and is the same in each replay */
    RecordedCatalog(Catalog catalog, Replay replay, String stretch) {
        this(catalog, replay, stretch, new HashMap<>(), new HashMap<>());
    }

    Optional<Relation> describe(TableName table) {
        return Optional.ofNullable(
                described.computeIfAbsent(table, this::lookUp).relation());
    }

    List<TableName> list(String database) {
        return listed.computeIfAbsent(database, this::listing).relations().keySet().stream()
                .map(table -> new TableName(database, table))
                .toList();
    }

    List<String> databases() {
        return replay.once(nameOf("databases", ""), Databases.class, () -> new Databases(catalog.databases()))
                .names();
    }

    /** A listing answers for all its tables, which spares a call for each. */
    private Description lookUp(TableName table) {
        Listing listing = listed.get(table.database());
        return listing != null
                ? new Description(listing.relations().get(table.table()))
                : replay.once(
                        nameOf("table", table.quoted()),
                        Description.class,
                        () -> new Description(catalog.find(table)
                                .map(LiveWarehouse::relationOf)
                                .orElse(null)));
    }

    private Listing listing(String database) {
        return replay.once(nameOf("database", database), Listing.class, () -> {
            Map<String, Relation> relations = new LinkedHashMap<>();
            catalog.tables(database, "")
                    .forEach((name, table) -> relations.put(name.table(), LiveWarehouse.relationOf(table)));
            return new Listing(relations);
        });
    }

    private String nameOf(String kind, String subject) {
        return "catalog/%s_%s_%s".formatted(stretch, kind, Digests.of(subject).substring(0, 16));
    }
}
