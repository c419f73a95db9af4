package io.partita.node;

import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableJournal;
import io.partita.replay.Deadline;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.table.Job;
import io.partita.table.Parts;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A table as it would be after its publish, made of staging entries that point at the same files.
 *
 * @param ready holds its name once it is complete
 */
public record TestedTable(
        ModelRun run,
        Catalog catalog,
        TableJournal tableJournal,
        Replay replay,
        Deadline deadline,
        Parts parts,
        Function<PublishPlan, Committer> committers,
        WorkingFile<TableName> ready) {
    /** Empty if registering its partitions needs another invocation. */
    public Optional<TableName> register(Supplier<Job> job) {
        return ready.find().or(() -> build(job.get()));
    }

    private Optional<TableName> build(Job job) {
        PublishPlan plan = tableJournal.plan(run.id());
        Committer committer = committers.apply(plan);
        TableDefinition after = committer.unpublishedEntry();
        List<Partition> current = job.action().isIncremental() ? catalog.partitions(job.table(), after) : List.of();
        List<Runnable> pieces = new ArrayList<>();
        TableName pointers = register(
                pieces,
                "preview",
                after,
                committer.unpublishedPartitions(plan.change().partitionsAfter(current)));
        // An append's files reach their partitions by being copied, so until then they are read where they lie.
        TableName appended = plan.copies().isEmpty() ? null : registerAppended(pieces, plan, after);
        if (!deadline.workThrough(pieces)) {
            return Optional.empty();
        }
        TableName whole = appended == null ? pointers : union(pointers, appended);
        ready.put(whole);
        return Optional.of(whole);
    }

    private TableName registerAppended(List<Runnable> pieces, PublishPlan plan, TableDefinition after) {
        Set<S3Path> copied =
                plan.copies().stream().map(copy -> copy.from().parent()).collect(Collectors.toSet());
        List<Partition> partitions = parts.load(plan.stagedFolders().size()).stream()
                .flatMap(part -> part.pieces().stream())
                .filter(piece -> copied.contains(S3Path.parse(piece.location())))
                .map(piece -> new Partition(piece.values(), piece.location(), after.layout(), Map.of()))
                .toList();
        return register(pieces, "appended", after.at(plan.stagedFolders().getFirst()), partitions);
    }

    private TableName register(
            List<Runnable> pieces, String purpose, TableDefinition table, List<Partition> partitions) {
        TableName name = run.stagingTable(purpose);
        pieces.add(() -> catalog.createIfAbsent(name, table.withExtras(null)));
        List<Partition> ordered = partitions.stream()
                .sorted(Comparator.comparing(Partition::location))
                .toList();
        for (List<Partition> chunk : Lists.partition(ordered, Partitions.PER_WRITE)) {
            pieces.add(() -> catalog.partitionsOf(name).create(chunk));
        }
        return name;
    }

    private TableName union(TableName pointers, TableName appended) {
        TableName view = run.stagingTable("union");
        replay.complete(
                "union",
                _ -> "CREATE OR REPLACE VIEW %s AS SELECT * FROM %s UNION ALL SELECT * FROM %s"
                        .formatted(view.quoted(), pointers.quoted(), appended.quoted()));
        return view;
    }
}
