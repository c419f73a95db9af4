package io.partita.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.iceberg.GlueEntry;
import io.partita.journal.PublishPlan;
import io.partita.publish.Publication;
import io.partita.replay.StepContext;
import io.partita.spi.Catalog;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table as it would be after its publish, made of staging entries that point at the same files. */
final class Preview {
    /** Says that the preview is complete, and what it is called. */
    private record Ready(TableName table) {}

    private final StepContext context;
    private final Catalog catalog;
    private final List<Runnable> pieces = new ArrayList<>();

    private Preview(StepContext context) {
        this.context = context;
        this.catalog = context.services().catalog();
    }

    /** Empty if registering its partitions needs another invocation. */
    static Optional<TableName> of(StepContext context) {
        return context.workspace().find(Ready.class).map(Ready::table).or(() -> new Preview(context).build());
    }

    private Optional<TableName> build() {
        Job job = context.workspace().load(Job.class);
        PublishPlan plan = context.journal().plan(context.run());
        TableDefinition after = requireNonNull(plan.after());
        if (plan.iceberg() != null) {
            after = GlueEntry.reading(after, plan.iceberg().draft());
        }
        List<Partition> current = job.action().isIncremental() && after.isPartitioned()
                ? catalog.partitionsOf(job.table()).all()
                : List.of();
        TableName pointers = register("preview", after, Publication.partitionsAfter(current, plan.changes()));
        // An append's files reach their partitions by being copied, so until then they are read where they lie.
        TableName appended = plan.copies().isEmpty() ? null : registerAppended(plan, after);
        if (!context.workThrough(pieces)) {
            return Optional.empty();
        }
        TableName preview = appended == null ? pointers : union(pointers, appended);
        context.workspace().save(new Ready(preview));
        return Optional.of(preview);
    }

    private TableName registerAppended(PublishPlan plan, TableDefinition after) {
        Set<S3Path> copied =
                plan.copies().stream().map(copy -> copy.from().parent()).collect(Collectors.toSet());
        List<Partition> partitions = IntStream.rangeClosed(
                        1, plan.stagedFolders().size())
                .mapToObj(number -> Part.load(context, number))
                .flatMap(part -> part.pieces().stream())
                .filter(piece -> copied.contains(S3Path.parse(piece.location())))
                .map(piece -> new Partition(piece.values(), piece.location(), after.layout(), Map.of()))
                .toList();
        return register("appended", after.at(plan.stagedFolders().getFirst()), partitions);
    }

    private TableName register(String purpose, TableDefinition table, List<Partition> partitions) {
        TableName name = context.workspace().stagingTable(purpose);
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
        TableName view = context.workspace().stagingTable("union");
        context.queries()
                .complete(
                        "union",
                        _ -> "CREATE OR REPLACE VIEW %s AS SELECT * FROM %s UNION ALL SELECT * FROM %s"
                                .formatted(view.quoted(), pointers.quoted(), appended.quoted()));
        return view;
    }
}
