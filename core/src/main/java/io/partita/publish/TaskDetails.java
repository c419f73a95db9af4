package io.partita.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.replay.Step;
import io.partita.replay.StepContext;
import io.partita.report.PartitionMap;
import io.partita.report.QuerySpan;
import io.partita.report.TaskDetail;
import io.partita.report.TouchedPartition;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.QueryStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Leaves a model execution's queries and partitions for the run's page. */
final class TaskDetails {
    private TaskDetails() {}

    /** Must come before housekeeping, which deletes the plan at once if the model retains nothing. */
    static void save(StepContext context, Journal journal, List<QueryStatus> queries) {
        Step step = context.step();
        S3Path path = TaskDetail.pathIn(
                step.assignment().invocation(), step.assignment().task());
        Instant now = context.services().clock().now();
        List<QuerySpan> spans = Parallel.map(queries, query -> QuerySpan.of(nameOf(context, query), query, now));
        PartitionMap partitions = journal.claimedBy(step.execution().arn())
                .filter(entry -> entry.state() == State.PUBLISHED || entry.state() == State.ROLLED_BACK)
                .flatMap(entry -> mapOf(context, entry, path))
                .orElse(null);
        context.services()
                .store()
                .writeJson(path, TaskDetail.of(step.execution().startedAt(), now, spans, partitions));
    }

    private static Optional<PartitionMap> mapOf(StepContext context, Entry entry, S3Path path) {
        try {
            List<TouchedPartition> touched = TouchedPartitions.of(context.journal(), entry);
            return touched.isEmpty() ? Optional.empty() : Optional.of(PartitionMap.of(touched));
        } catch (PartitaException planHasExpired) {
            // An earlier try at this step may have drawn it.
            return context.services().store().findJson(path, TaskDetail.class).map(TaskDetail::partitions);
        }
    }

    private static String nameOf(StepContext context, QueryStatus query) {
        return context.services()
                .store()
                .find(context.workspace().path("queries/" + query.id()))
                .map(ObjectStore.Versioned::content)
                .map(name -> new String(name, UTF_8))
                .orElse("query");
    }
}
