package io.partita.publish;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableJournal;
import io.partita.replay.QuerySession;
import io.partita.report.PartitionMap;
import io.partita.report.QuerySpan;
import io.partita.report.TaskDetail;
import io.partita.report.TouchedPartition;
import io.partita.report.TouchedPartition.Change;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.QueryStatus;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Leaves a model execution's queries and partitions for the run's page. */
public record TaskDetails(
        ModelRun run,
        ObjectStore store,
        Clock clock,
        TableJournal tableJournal,
        QuerySession queries,
        Function<PublishPlan, Committer> committers) {

    /** Must come before housekeeping, which deletes the plan at once if the model retains nothing. */
    void save(Journal journal, List<QueryStatus> started) {
        S3Path path = TaskDetail.pathIn(
                run.assignment().invocation(), run.assignment().task());
        Instant now = clock.now();
        List<QuerySpan> spans = Parallel.map(
                started, query -> QuerySpan.of(queries.keyOf(query.id()).orElse("query"), query, now));
        PartitionMap partitions = journal.claimedBy(run.execution().arn())
                .filter(entry -> entry.state() == State.PUBLISHED || entry.state() == State.ROLLED_BACK)
                .filter(_ -> queries.showsValues())
                .flatMap(entry -> mapOf(entry, path))
                .orElse(null);
        store.writeJson(path, TaskDetail.of(run.execution().startedAt(), now, spans, partitions));
    }

    private Optional<PartitionMap> mapOf(Entry entry, S3Path path) {
        try {
            List<TouchedPartition> touched = touchedBy(entry);
            return touched.isEmpty() ? Optional.empty() : Optional.of(PartitionMap.of(touched));
        } catch (PartitaException planHasExpired) {
            // An earlier try at this step may have drawn it.
            return store.findJson(path, TaskDetail.class).map(TaskDetail::partitions);
        }
    }

    private List<TouchedPartition> touchedBy(Entry entry) {
        boolean undone = entry.state() == State.ROLLED_BACK;
        PublishPlan forwards = tableJournal.plan(entry.run());
        TableChange plan = undone ? forwards.change().reversed() : forwards.change();
        List<String> keysBefore = keysOf(plan.before());
        List<String> keysAfter = keysOf(plan.after());
        List<TouchedPartition> touched = new ArrayList<>();
        Set<List<String>> carried =
                forwards.projected() instanceof ProjectionPlan projected ? Set.copyOf(projected.carried()) : Set.of();
        for (TableChange.Change change : plan.changes(each -> !carried.contains(each.values()))) {
            if (change.removes()) {
                touched.add(new TouchedPartition(keysBefore, change.values(), Change.REMOVED));
            } else if (change.creates()) {
                touched.add(new TouchedPartition(keysAfter, change.values(), Change.CREATED));
            } else if (entry.opening().action() != Action.APPEND) {
                touched.add(new TouchedPartition(keysAfter, change.values(), Change.REPLACED));
            } else if (forwards.projected() != null) {
                touched.add(
                        new TouchedPartition(keysAfter, change.values(), undone ? Change.TRIMMED : Change.APPENDED));
            }
        }
        touched.addAll(committers.apply(forwards).touchedWithin(entry.opening().action(), undone));
        return touched;
    }

    private static List<String> keysOf(@Nullable TableDefinition table) {
        return table == null ? List.of() : Column.names(table.partitionKeys());
    }
}
