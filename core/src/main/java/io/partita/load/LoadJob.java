package io.partita.load;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.ingest.Filtering;
import io.partita.project.load.Output;
import io.partita.table.Job;
import io.partita.task.ModelRun;
import java.util.Set;

/**
 * What has been settled about a load, for the steps that read its files.
 *
 * @param file that of the load, for messages
 * @param needsRows whether the load would remove rows even if all its files were empty, and that is not allowed
 * @param recordsFiles whether the table is to name this run as the one whose record lists its files
 * @param guarded the partitions that must not be replaced
 */
public record LoadJob(
        String file,
        Output output,
        ReadPlan plan,

        int files,
        int shares,
        boolean needsRows,
        boolean recordsFiles,
        Set<String> guarded) {
    /** Refuses rows that must not be published. */
    void requirePublishable(RowTotals findings) {
        plan.requireTolerable(findings);
        if (findings.stray().rows() > 0) {
            throw new PartitaException(("%d of the %d rows belong in another partition than %s, such as %s. "
                            + "Narrow the input, add a row filter, check time_partitioning.timezone, or drop the decorator and use the mode replace_partitions. Nothing was published")
                    .formatted(
                            findings.stray().rows(),
                            findings.read(),
                            output.destination(),
                            findings.stray().example()));
        }
        if (needsRows && findings.empty().rows() == files) {
            throw new PartitaException(findings.empty().example() + " is empty, " + ReadPlan.EMPTY_ADVICE);
        }
        if (!output.mode().appends()
                && findings.bad().rows() > 0
                && findings.bad().rows() + findings.filtered() == findings.read()) {
            throw new PartitaException(
                    "Every row is a bad one, so nothing would replace the table's rows. The first is %s. Nothing was published"
                            .formatted(findings.bad().example()));
        }
        findings.partitions().stream().filter(guarded::contains).findFirst().ifPresent(partition -> {
            throw FileChooser.wouldReplace(file, "the partition " + partition);
        });
        if (findings.read() != findings.clean() + findings.filtered() + findings.rejected()) {
            throw new PartitaException(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "%d rows were read, but %d were kept, %d filtered out and %d rejected. Nothing was published"
                            .formatted(findings.read(), findings.clean(), findings.filtered(), findings.rejected()));
        }
    }

    /** What became of the rows, in a few words. */
    String account(RowTotals findings) {
        boolean filters = plan.filtering() instanceof Filtering filtering
                && !filtering.conditions().isEmpty();
        return "files: %d, rows read: %d, %srejected: %d"
                .formatted(
                        files,
                        findings.read(),
                        filters ? "filtered out: " + findings.filtered() + ", " : "",
                        findings.rejected());
    }

    /** Lists the files of one invocation. Shares are numbered from 1. */
    static S3Path sharePath(ModelRun run, int number) {
        return run.path("shares/" + number + ".json");
    }

    static S3Path findingsPath(ModelRun run, int number) {
        return run.path("findings/" + number + ".json");
    }

    static S3Path rejectsFolder(ModelRun run) {
        return run.path("rejects");
    }

    /** Holds the clean copies, {@code 1.json} and up. */
    public static S3Path cleanFolder(Job job) {
        return job.scratch().resolve("clean");
    }
}
