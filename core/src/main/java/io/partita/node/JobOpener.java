package io.partita.node;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.RunOption;
import io.partita.base.S3Path;
import io.partita.catalog.DataHome;
import io.partita.catalog.LiveTable;
import io.partita.commit.Baseline;
import io.partita.commit.Definitions;
import io.partita.commit.Publication;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.replay.Remarks;
import io.partita.reuse.Work;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.OwnPeriod;
import io.partita.table.PublishTerms;
import io.partita.table.Staging;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles what a run will do and where it will write, and records that before its first query. */
public record JobOpener(
        ModelRun run,
        Catalog catalog,
        TableJournal tableJournal,
        Remarks remarks,
        Baseline baseline,
        ProjectionChoice projectionChoice,
        Function<TableKind, TableFormat> formats) {
    public Job open(Journal journal, Node node, String sql, @Nullable OwnPeriod period, boolean repeatable) {
        TableDefinition live = catalog.find(node.table()).orElse(null);
        return open(job(journal, node, sql, period, live), repeatable);
    }

    /** Opens the job of building some partitions again, provided that the others are still those that were found current. */
    Job open(Journal journal, Node node, Work.Part part) {
        TableDefinition live = catalog.get(node.table());
        if (!Definitions.match(live, part.live()) || !Definitions.sameCommit(live, part.live())) {
            throw Publication.overtaken(node.table());
        }
        return open(job(journal, node, part), true);
    }

    private Job open(Job job, boolean repeatable) {
        baseline.take(job);
        tableJournal.update(current -> current.adding(entry(job, repeatable, current)));
        remarks.say(job.action().name().toLowerCase(Locale.ROOT) + (job.kind() == TableKind.VIEW ? " view" : ""));
        return job;
    }

    /** Records a job's folders although the lock is not held, and gives its first CTAS. */
    String announce(Job job) {
        tableJournal.announce(current -> entry(job, true, current));
        return formats.apply(job.kind()).ctas(job, Staging.CTAS + 1);
    }

    /** It keeps the folders that the run has announced before. */
    private Entry entry(Job job, boolean repeatable, Journal journal) {
        List<S3Path> owned = Stream.concat(
                        Stream.of(job.location()),
                        Optional.ofNullable(job.live()).flatMap(TableDefinition::folder).stream())
                .map(DataHome::base)
                .distinct()
                .toList();
        Stream<S3Path> earlier = journal.entry(run.id()).stream().flatMap(own -> own.opening().folders().stream());
        List<S3Path> folders = Stream.concat(formats.apply(job.kind()).folders(job).stream(), earlier)
                .distinct()
                .toList();
        // The next run builds on what a trial has left of these, however well the model can be repeated.
        boolean lasts = job.config().materialized() == Materialization.INCREMENTAL
                || run.task().kind() == Node.Kind.SNAPSHOT;
        OnRerun onRerun = run.isTrial() && lasts ? OnRerun.UNDO_TRIAL : OnRerun.of(repeatable, run.isTrial());
        Entry.Opening opening = new Entry.Opening(
                run.id(), job.action(), run.runKey(), run.execution().startedAt(), folders, owned, onRerun);
        return Entry.staging(opening, run.claim());
    }

    S3Path scratchOf(Node node) {
        return requireNonNullElse(node.config().placement().tmpDir(), new S3Path(run.bucket(), "scratch"))
                .resolve(run.id());
    }

    Next.Stage firstStep(Job job, Journal journal) {
        return formats.apply(job.kind()).firstStep(job, journal);
    }

    /** Decides what a run does to the table that it finds, or refuses it. It changes nothing. */
    public Job job(Journal journal, Node node, String sql, @Nullable OwnPeriod period, @Nullable TableDefinition live) {
        return job(journal, node, sql, period, live, action(run.task(), node.config(), live));
    }

    Job job(Journal journal, Node node, Work.Part part) {
        return job(journal, node, part.sql(), null, part.live(), Action.OVERWRITE)
                .with(new PublishTerms(null, part.replaced(), null, false));
    }

    private Job job(
            Journal journal,
            Node node,
            String sql,
            @Nullable OwnPeriod period,
            @Nullable TableDefinition live,
            Action action) {
        NodeConfig config = node.config();
        DataHome home = new DataHome(node.table(), config.placement(), run.bucket());
        if (live != null) {
            LiveTable.requireOurs(node.table(), live, home, journal.ownedFolders());
        }

        S3Path folder = home.root(live).resolve(run.id());
        // Staging tables are modelled on the job's entry, and must not take its owner or sort order.
        Job proposed = new Job(
                node.table(),
                projectionChoice.settle(node, action, live),
                action,
                live == null ? null : live.withExtras(null),
                folder,
                folder,
                scratchOf(node),
                action == Action.OVERWRITE && !run.request().flag(RunOption.EMPTY) ? period : null,
                Job.Select.of(sql),
                PublishTerms.NONE);
        if (live != null && action.isIncremental() && live.kind() != proposed.kind()) {
            String wanted = proposed.kind().inWords().replace("table", "one");
            throw LiveTable.needsRebuild("%s is %s, and the model is %s"
                    .formatted(node.table(), live.kind().inWords(), wanted));
        }
        if (action.isIncremental() && !run.isTrial() && isFromATrial(journal)) {
            throw LiveTable.needsRebuild("%s holds only some of its rows, as it was last built with --empty or --sample"
                    .formatted(node.table()));
        }
        return formats.apply(proposed.kind()).open(proposed);
    }

    /** The trial of a table model is not undone, and the model may have been made incremental since. */
    private static boolean isFromATrial(Journal journal) {
        return journal.newest(entry -> entry.state() == State.PUBLISHED && !entry.isOfHooks())
                .filter(entry -> entry.opening().onRerun() == OnRerun.REPLACE_TRIAL)
                .isPresent();
    }

    private static Action action(Task task, NodeConfig config, @Nullable TableDefinition live) {
        if (live == null) {
            return Action.CREATE;
        }
        if (config.materialized() != Materialization.INCREMENTAL || task.fullRefresh() || live.isView()) {
            return Action.REBUILD;
        }
        return incrementalAction(config);
    }

    static Action incrementalAction(NodeConfig config) {
        return switch (config.strategy()) {
            case APPEND -> Action.APPEND;
            case INSERT_OVERWRITE, MERGE, MICROBATCH -> config.merge() == null ? Action.OVERWRITE : Action.MERGE;
        };
    }
}
