package io.partita.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.partita.base.TableName;
import io.partita.commit.CommonPieces;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.ProjectionPlan.Refill;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What projection adds to carrying out a Hive table's plan. For any other table it adds nothing. */
public record ProjectedPublish(
        ObjectStore store, Catalog catalog, Clock clock, TableName table, PublishPlan.Hive plan) {

    /** They come once the entry has the new columns. */
    public List<Runnable> pieces(Committer.Direction direction) {
        List<Runnable> registering = Lists.partition(unregistered(), Partitions.PER_WRITE).stream()
                .<Runnable>map(chunk -> () -> catalog.partitionsOf(table).create(chunk))
                .toList();
        return CommonPieces.concat(
                registering, new Refilling(store, catalog, clock, table, plan.change(), direction).pieces(refills()));
    }

    /** The part of the change that those pieces do not make. */
    public TableChange rest() {
        TableChange all = plan.change();
        Set<List<String>> refilled = refills().stream().map(Refill::values).collect(Collectors.toSet());
        return new TableChange(
                all.plannedAt(),
                all.before(),
                all.after(),
                all.replacesTable(),
                all.changes(change -> !refilled.contains(change.values())),
                all.knownFiles());
    }

    /** The partitions that the projection will show, each where its files lie until the publish. An append's are read apart. */
    public List<Partition> unpublished(List<Partition> planned) {
        TableDefinition after = requireNonNull(plan.change().after());
        if (!(plan.projected() instanceof ProjectionPlan projected
                && Projection.working(after).orElse(null) instanceof Projection projection)) {
            return planned;
        }
        Map<List<String>, String> folders = new LinkedHashMap<>();
        Stream.concat(unregistered().stream(), planned.stream())
                .forEach(partition -> folders.put(partition.values(), partition.location()));
        for (Refill refill : refills()) {
            folders.compute(
                    refill.values(),
                    (_, _) -> refill.fresh().names().isEmpty()
                            ? null
                            : refill.fresh().copy().toString());
        }
        if (!plan.copies().isEmpty()) {
            plan.change().changes(Change::creates).forEach(change -> folders.remove(change.values()));
        }
        Set<List<String>> awaitingHooks = Set.copyOf(projected.unshown());
        return folders.entrySet().stream()
                .filter(folder -> awaitingHooks.contains(folder.getKey())
                        || projection.shows(folder.getKey(), plan.change().plannedAt()))
                .map(folder -> partition(folder.getKey(), folder.getValue()))
                .toList();
    }

    private List<Refill> refills() {
        return plan.projected() instanceof ProjectionPlan projected ? projected.refills() : List.of();
    }

    private List<Partition> unregistered() {
        return plan.projected() instanceof ProjectionPlan projected
                ? Lists.transform(projected.unregistered(), found -> partition(found.values(), found.location()))
                : List.of();
    }

    private Partition partition(List<String> values, String location) {
        return new Partition(
                values, location, requireNonNull(plan.change().after()).layout(), Map.of());
    }
}
