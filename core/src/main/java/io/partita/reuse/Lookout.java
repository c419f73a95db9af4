package io.partita.reuse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.catalog.OfflineSwitch;
import io.partita.commit.Definitions;
import io.partita.lineage.Difference;
import io.partita.lineage.Unproved;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.version.Seen;
import io.partita.version.Version;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** Looks at each table once, however many nodes read it. Threads may share it. What it cannot see is {@link Unproved}. */
public final class Lookout {
    private final ObjectStore store;
    private final Catalog catalog;
    private final Clock clock;
    private final BooleanSupplier outOfTime;
    private final Function<TableKind, Seen.Look> looks;
    private final Map<TableName, Supplier<Optional<TableDefinition>>> entries = new ConcurrentHashMap<>();
    private final Map<TableName, Supplier<Seen>> seen = new ConcurrentHashMap<>();

    public Lookout(
            ObjectStore store,
            Catalog catalog,
            Clock clock,
            BooleanSupplier outOfTime,
            Function<TableKind, Seen.Look> looks) {
        this.store = store;
        this.catalog = catalog;
        this.clock = clock;
        this.outOfTime = outOfTime;
        this.looks = looks;
    }

    public ObjectStore store() {
        return store;
    }

    Catalog catalog() {
        return catalog;
    }

    Clock clock() {
        return clock;
    }

    boolean isOutOfTime() {
        return outOfTime.getAsBoolean();
    }

    /** Athena's sessions are in UTC. */
    LocalDate today() {
        return LocalDate.ofInstant(clock.now(), ZoneOffset.UTC);
    }

    Optional<TableDefinition> find(TableName name) {
        return entries.computeIfAbsent(name, _ -> Suppliers.memoize(() -> reading(name, () -> catalog.find(name))))
                .get();
    }

    TableDefinition entry(TableName name) {
        return find(name).orElseThrow(() -> new Unproved(name + " does not exist yet"));
    }

    Seen look(TableName name) {
        return seen.computeIfAbsent(name, _ -> Suppliers.memoize(() -> reading(name, () -> see(name, entry(name)))))
                .get();
    }

    Set<List<String>> partitions(TableName name) {
        return reading(name, look(name)::partitions);
    }

    Difference since(TableName name, Version earlier) {
        Seen now = look(name);
        if (!now.version().shape().equals(earlier.shape())) {
            return Difference.WHOLE;
        }
        return reading(name, () -> {
            Difference found = now.since(earlier);
            return found.isWhole() || earlier.unsure().isEmpty()
                    ? found
                    : new Difference(now.keys(), Sets.union(found.partitions(), earlier.unsure()));
        });
    }

    /** A digest of what a build writes into the table's entry although no row shows it. */
    String label(TableName name) {
        TableDefinition entry = entry(name);
        return Digests.of(
                String.valueOf(entry.description()), Json.text(entry.allColumns()), Definitions.builderOf(entry));
    }

    private Seen see(TableName name, TableDefinition entry) {
        if (OfflineSwitch.is(entry)) {
            throw new Unproved(name + " is being published");
        }
        return looks.apply(entry.kind()).at(name, entry);
    }

    /** Athena may well read a table that the stack may not, or whose metadata is beyond the library. */
    static <T> T reading(TableName name, Supplier<T> work) {
        try {
            return work.get();
        } catch (PartitaException | IllegalArgumentException | UnsupportedOperationException | UncheckedIOException e) {
            throw new Unproved("%s could not be looked at (%s)".formatted(name, e.getMessage()));
        }
    }
}
