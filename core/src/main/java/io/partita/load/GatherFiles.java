package io.partita.load;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.hive.Formats;
import io.partita.project.NodeConfig;
import io.partita.project.load.Output;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.PublishTerms;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Accounts for every row that was read, and hands the clean copies to the pipeline as a SELECT. */
public final class GatherFiles implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        LoadJob load = context.workspace().load(LoadJob.class);
        Job job = context.workspace().load(Job.class);
        Findings findings = Parallel.map(
                        IntStream.rangeClosed(1, load.shares()).boxed().toList(),
                        number -> context.services()
                                .store()
                                .readJson(LoadJob.findingsPath(context, number), Findings.class))
                .stream()
                .reduce(Findings.NONE, Findings::plus);
        requirePublishable(load, findings);
        report(context, load, findings);

        TableName clean = context.workspace().stagingTable("clean");
        context.services()
                .catalog()
                .createIfAbsent(clean, Formats.jsonLines(LoadJob.cleanFolder(job), CleanCopy.columns(load.plan())));
        context.workspace().save(job.withSql("SELECT\n  %s\nFROM %s".formatted(load.select(), clean.quoted())));
        context.workspace()
                .save(new PublishTerms(findings.clean(), dropped(context, load, job, findings), load.backup()));

        boolean overflows = job.config().forceBatch()
                || findings.partitions().size() * Math.max(1, job.storage().bucketCount()) > NodeConfig.MAX_PARTITIONS;
        return overflows && !job.partitionKeys().isEmpty() ? Outcome.SPILL : Outcome.CTAS;
    }

    private static void requirePublishable(LoadJob load, Findings findings) {
        load.plan().requireTolerable(findings);
        if (findings.stray().rows() > 0) {
            throw new PartitaException(("%d of the %d rows belong in another partition than %s, such as %s. "
                            + "Narrow the input, check time_partitioning.timezone, or drop the decorator and use the mode replace_partitions. Nothing was published")
                    .formatted(
                            findings.stray().rows(),
                            findings.read(),
                            load.output().destination(),
                            findings.stray().example()));
        }
        if (load.needsRows() && findings.empty().rows() == load.files()) {
            throw new PartitaException(findings.empty().example() + " is empty, " + ReadPlan.EMPTY_ADVICE);
        }
        if (!load.output().mode().appends()
                && findings.bad().rows() > 0
                && findings.bad().rows() == findings.read()) {
            throw new PartitaException(
                    "Every row is a bad one, so nothing would replace the table's rows. The first is %s. Nothing was published"
                            .formatted(findings.bad().example()));
        }
        if (findings.read() != findings.clean() + findings.rejected()) {
            throw new PartitaException("%d rows were read, but %d were kept and %d rejected. Nothing was published"
                    .formatted(findings.read(), findings.clean(), findings.rejected()));
        }
    }

    private static void report(StepContext context, LoadJob load, Findings findings) {
        context.say("%s; files: %d, rows read: %d, rejected: %d"
                .formatted(load.output().mode(), load.files(), findings.read(), findings.rejected()));
        String rejects = LoadJob.rejectsFolder(context).folderUri();
        if (findings.bad().rows() > 0) {
            context.warn("Bad rows left out: %d, listed in %s. The first is %s"
                    .formatted(findings.bad().rows(), rejects, findings.bad().example()));
        }
        if (findings.expired().rows() > 0) {
            context.warn("Rows left out as older than expiration_ms: %d, listed in %s. The first is %s"
                    .formatted(
                            findings.expired().rows(),
                            rejects,
                            findings.expired().example()));
        }
        if (findings.clean() == 0) {
            context.warn("The files have no rows to load");
        }
        findings.warnings().values().forEach(context::warn);
    }

    /** The partitions that go though no new row falls in them: the expired ones, and one that is replaced by nothing. */
    private static List<List<String>> dropped(StepContext context, LoadJob load, Job job, Findings findings) {
        Routing routing = load.plan().routing();
        TableDefinition live = job.live();
        if (routing == null || live == null || !live.isPartitioned()) {
            return List.of();
        }
        Output output = load.output();
        List<String> untouched = context.services().catalog().partitionsOf(job.table()).all().stream()
                .map(Partition::values)
                .map(List::getFirst)
                .filter(partition -> !findings.partitions().contains(partition))
                .toList();
        if (!job.action().isIncremental()) {
            if (!untouched.isEmpty()) {
                context.warn(
                        "The mode %s replaces the whole table. Partitions that go, as the files have no rows for them: %d. To keep them, use the mode replace_partitions"
                                .formatted(output.mode(), untouched.size()));
            }
            return List.of();
        }
        Optional<String> replaced = output.mode().appends() ? Optional.empty() : output.partition();
        return untouched.stream()
                .filter(partition -> routing.hasExpired(partition) || replaced.equals(Optional.of(partition)))
                .map(List::of)
                .toList();
    }
}
