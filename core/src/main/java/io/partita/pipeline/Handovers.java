package io.partita.pipeline;

import static java.util.Objects.requireNonNull;

import io.partita.api.NodePlan;
import io.partita.base.Json;
import io.partita.iceberg.Shadow;
import io.partita.journal.Tally;
import io.partita.load.LoadJob;
import io.partita.replay.WorkingFile;
import io.partita.spi.ObjectStore;
import io.partita.table.BatchPlan;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.StagedSource;
import io.partita.table.Staging;
import io.partita.task.ModelRun;
import io.partita.task.Verdict;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What one step hands to the later ones. The values of a {@link Next} are part of the memory, and so are saved at once
 * with the step's answer. The others have working files of their own.
 */
record Handovers(ObjectStore store, ModelRun run, Map<String, String> handed) {
    private static final String JOB = "Job";
    private static final String SOURCE = "Source";
    private static final String BATCH_PLAN = "BatchPlan";
    private static final String STAGING = "Staging";

    Job job() {
        return handed(JOB, Job.class);
    }

    StagedSource source() {
        return handed(SOURCE, StagedSource.class);
    }

    BatchPlan batchPlan() {
        return handed(BATCH_PLAN, BatchPlan.class);
    }

    Staging staging() {
        return handed(STAGING, Staging.class);
    }

    boolean hasBatches() {
        return handed.containsKey(BATCH_PLAN);
    }

    /** All that is handed over once a step has answered. */
    Map<String, String> after(Next next) {
        Map<String, String> all = new HashMap<>(handed);
        if (next instanceof Next.WithJob with) {
            all.put(JOB, Json.text(with.job()));
        }
        switch (next) {
            case Next.PrepareShadow shadow ->
                Optional.ofNullable(shadow.source()).ifPresent(source -> all.put(SOURCE, Json.text(source)));
            case Next.PlanBatches batches -> all.put(SOURCE, Json.text(batches.source()));
            case Next.InsertBatches batches -> {
                all.put(BATCH_PLAN, Json.text(batches.plan()));
                all.put(STAGING, Json.text(batches.staging()));
            }
            case Next.PreparePublish publish -> all.put(STAGING, Json.text(publish.staging()));
            default -> {}
        }
        return all;
    }

    private <T> T handed(String key, Class<T> type) {
        return Json.read(requireNonNull(handed.get(key), key), type);
    }

    WorkingFile<Tally> tally() {
        return slot("tally", Tally.class);
    }

    WorkingFile<Shadow> shadow() {
        return slot("shadow", Shadow.class);
    }

    WorkingFile<LoadJob> load() {
        return slot("load", LoadJob.class);
    }

    WorkingFile<Verdict.All> testResults() {
        return slot("verdicts", Verdict.All.class);
    }

    /** By how many bytes maintenance has shrunk the table's location. */
    WorkingFile<Long> freed() {
        return slot("freed", Long.class);
    }

    WorkingFile<NodePlan> nodePlan() {
        return slot("node-plan", NodePlan.class);
    }

    <T> WorkingFile<T> slot(String name, Class<T> type) {
        return new WorkingFile<>(store, run.path(name + ".json"), type);
    }
}
