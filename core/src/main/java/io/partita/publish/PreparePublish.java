package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.commit.Definitions;
import io.partita.commit.Publication;
import io.partita.journal.Action;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.protect.Protector;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.Part;
import io.partita.table.Parts;
import io.partita.table.Plans;
import io.partita.table.Staging;
import io.partita.task.ModelRun;
import java.util.List;

/** Checks the staged rows and writes down the publish, without yet touching the live table. */
public record PreparePublish(
        ModelRun run,
        Catalog catalog,
        TableJournal tableJournal,
        Plans plans,
        Parts parts,
        Protector protector,
        WorkingFile<Tally> tally,
        Remarks remarks) {
    public Next.Prepared prepare(Job job, Staging staging) {
        List<Part> written = parts.load(staging.parts());
        if (job.action() != Action.MERGE) {
            staging.requireAllRows(written);
        }
        if (job.terms().rows() instanceof Long handed && handed != staging.rows()) {
            throw new PartitaException(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "%d rows were handed to Athena, but it wrote %d. Nothing was published"
                            .formatted(handed, staging.rows()));
        }
        TableDefinition live = catalog.find(job.table()).orElse(null);
        if (!Definitions.match(live, job.live())) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    job.table()
                            + " was changed by someone else while this run was writing. Nothing was published: run it again");
        }
        if (live != null
                && job.action() == Action.REBUILD
                && !Definitions.sameCommit(live, requireNonNull(job.live()))) {
            throw Publication.overtaken(job.table());
        }
        Plans.Planned planned =
                plans.plan(job, new Plans.Staged(staging, written, live, catalog.partitions(job.table(), live)));
        tableJournal.savePlan(
                run.id(), planned.plan(), protector.plan(planned.plan().change()));
        tally.put(planned.tally());
        warnOfUnusedDescriptions(job, requireNonNull(planned.plan().change().after()));
        return !run.isDiff()
                        && run.task().tests().isEmpty()
                        && job.config().constraints().isEmpty()
                ? new Next.SwapPartitions()
                : new Next.Test();
    }

    private void warnOfUnusedDescriptions(Job job, TableDefinition table) {
        List<String> missing = Definitions.describedInVain(table, job.config().persistedDocs());
        if (!missing.isEmpty()) {
            remarks.warn("Its YAML describes columns that the table does not have: %s. Correct or remove those names"
                    .formatted(String.join(", ", missing)));
        }
    }
}
