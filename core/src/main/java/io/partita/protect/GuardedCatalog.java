package io.partita.protect;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.commit.Definitions;
import io.partita.spi.Catalog;
import io.partita.spi.Partitions;
import io.partita.spi.PassingFailure;
import io.partita.spi.TableDefinition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as the pipeline sees it. A new guarded table, or a new tagged column, is first made as a {@link Blanks
 * blank}, then tagged, and only then filled in. Blanks are hidden from callers, so a publish that was cut short in
 * between finds the table unchanged.
 */
public final class GuardedCatalog implements Catalog {
    private final Catalog glue;
    private final Consumer<String> databaseMaker;
    private final Map<TableName, TagAssigner> guarded = new ConcurrentHashMap<>();
    private final Set<TableName> foundBlank = ConcurrentHashMap.newKeySet();

    /** @param databaseMaker creates a database, with its tags, unless it exists */
    public GuardedCatalog(Catalog glue, Consumer<String> databaseMaker) {
        this.glue = glue;
        this.databaseMaker = databaseMaker;
    }

    void guard(TagAssigner assignments) {
        guarded.put(assignments.table(), assignments);
    }

    /** Takes away the blanks of a change that was given up. */
    void clearBlanks(TableName name) {
        glue.findVersioned(name).ifPresent(found -> {
            TableDefinition shown = Blanks.withoutColumns(found.definition());
            if (Blanks.isBlank(shown)) {
                glue.unregister(List.of(name));
            } else if (!shown.equals(found.definition())) {
                glue.update(name, shown, found.version());
            }
        });
    }

    void createUntaggedDatabase(String name) {
        glue.createDatabaseIfAbsent(name);
    }

    @Override
    public void createIfAbsent(TableName name, TableDefinition table) {
        if (foundBlank.remove(name)) {
            clearBlanks(name);
        }
        TagAssigner assignments = guarded.get(name);
        glue.createIfAbsent(name, assignments == null ? table : Blanks.table(table));
        if (assignments != null && Blanks.isBlank(entry(name).definition())) {
            assignments.fill(Column.names(table.allColumns()));
            Versioned tagged = entry(name);
            if (Blanks.isBlank(tagged.definition())) {
                glue.update(name, table, tagged.version());
            }
        }
    }

    @Override
    public void update(TableName name, TableDefinition table, @Nullable String version) {
        TagAssigner assignments = guarded.get(name);
        Set<String> tagged = assignments == null
                ? Set.of()
                : assignments
                        .change()
                        .after()
                        .within(Column.names(table.allColumns()))
                        .columnTags()
                        .keySet();
        glue.update(
                name, table, assignments == null || tagged.isEmpty() ? version : tagNew(assignments, tagged, version));
    }

    /** Adds and tags those of the columns that the table lacks, and gives the version that it then has. */
    private @Nullable String tagNew(TagAssigner assignments, Set<String> tagged, @Nullable String version) {
        TableName name = assignments.table();
        TableDefinition before = Blanks.withoutColumns(entry(name).definition());
        Set<String> coming = Sets.difference(tagged, Set.copyOf(Column.names(before.allColumns())));
        if (coming.isEmpty()) {
            return version;
        }
        glue.update(name, Blanks.withColumns(before, coming), version);
        assignments.tagColumns(coming);
        Versioned after = entry(name);
        if (!Definitions.match(after.definition(), Blanks.withColumns(before, coming))
                || !Definitions.sameCommit(after.definition(), before)) {
            throw new PassingFailure(name + " was changed while its new columns were being tagged");
        }
        return after.version();
    }

    private Versioned entry(TableName name) {
        return glue.findVersioned(name)
                .orElseThrow(() -> new PassingFailure(name + " was dropped while it was being tagged"));
    }

    @Override
    public Optional<Versioned> findVersioned(TableName name) {
        Optional<Versioned> found = glue.findVersioned(name);
        if (found.filter(entry -> Blanks.isBlank(entry.definition())).isPresent()) {
            foundBlank.add(name);
            return Optional.empty();
        }
        return found.map(entry -> new Versioned(Blanks.withoutColumns(entry.definition()), entry.version()));
    }

    @Override
    public Map<TableName, TableDefinition> tables(String database, String prefix) {
        Map<TableName, TableDefinition> real =
                Maps.filterValues(glue.tables(database, prefix), table -> !Blanks.isBlank(table));
        return new LinkedHashMap<>(Maps.transformValues(real, Blanks::withoutColumns));
    }

    @Override
    public Map<TableName, TableDefinition> readableTables(String database) {
        return glue.readableTables(database);
    }

    @Override
    public void createDatabaseIfAbsent(String name) {
        databaseMaker.accept(name);
    }

    @Override
    public boolean hasDatabase(String name) {
        return glue.hasDatabase(name);
    }

    @Override
    public List<String> databases() {
        return glue.databases();
    }

    @Override
    public boolean isInLakeFormation(TableName name) {
        return glue.isInLakeFormation(name);
    }

    @Override
    public void unregister(Collection<TableName> tables) {
        glue.unregister(tables);
    }

    @Override
    public Partitions partitionsOf(TableName table) {
        return glue.partitionsOf(table);
    }
}
