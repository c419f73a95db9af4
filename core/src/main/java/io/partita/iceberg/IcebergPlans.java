package io.partita.iceberg;

import io.partita.base.ErrorCode;
import io.partita.base.SqlTokens;
import io.partita.commit.Backups;
import io.partita.commit.Definitions;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.problem.Problem;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.table.Job;
import io.partita.table.Plans;
import io.partita.table.PublishTerms;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/** Writes down the changes of an Iceberg table. */
public record IcebergPlans(
        ModelRun run, ObjectStore store, Catalog catalog, Clock clock, MetadataFiles files, IcebergPlanner planner)
        implements Plans {
    @Override
    public Planned plan(Job job, Staged staged) {
        PublishPlan.Backup backup =
                job.terms().backup() instanceof PublishTerms.Keep keep && staged.live() instanceof TableDefinition live
                        ? new IcebergBackups(run, store, catalog, clock).plan(job, keep, live)
                        : null;
        return planner.plan(job, staged, backup);
    }

    @Override
    public Committer committer(PublishPlan plan) {
        return new IcebergCommitter(
                store,
                catalog,
                clock,
                files,
                run.table(),
                plan.change(),
                IcebergCommit.of(plan),
                new Backups(store, catalog, clock, plan.backup()));
    }

    /** The version itself is kept, as a hook's VACUUM may delete the metadata file that it is read from. */
    @Override
    public PublishPlan beforeHooks(TableDefinition live) {
        IcebergCommit.Version version = Versions.of(files.of(live));
        return commit(live, version, version)
                .plan(new TableChange(clock.now(), live, null, true, List.of(), null), List.of(), 0, null);
    }

    @Override
    public Optional<PublishPlan> ofHooks(PublishPlan stored, Instant until) {
        if (stored.change().after() != null) {
            return Optional.of(stored);
        }
        TableDefinition before = stored.change().before();
        TableDefinition after = catalog.find(run.table()).orElse(null);
        // A table that has been dropped has lost its files, and cannot come back.
        if (after == null || !Definitions.match(before, after)) {
            return Optional.empty();
        }
        TableMetadata metadata = files.of(after);
        TableChange change = new TableChange(clock.now(), before, after, false, List.of(), null);
        IcebergCommit commit = commit(after, IcebergCommit.of(stored).after(), Versions.asOf(metadata, until));
        return Versions.changesNoRow(metadata, commit)
                ? Optional.empty()
                : Optional.of(commit.plan(change, List.of(), 0, null));
    }

    private static IcebergCommit commit(TableDefinition entry, IcebergCommit.Version from, IcebergCommit.Version to) {
        return new IcebergCommit(GlueEntry.metadataOf(entry), from, to, List.of(), List.of(), List.of());
    }

    @Override
    public void requireUndoable(String sql) {
        if (SqlTokens.of(sql).skip("drop")) {
            throw Problem.advisingRebuild(
                    ErrorCode.INVALID_INPUT,
                    "Dropping the Iceberg table %s deletes its files at once, so a run that then failed would lose its rows. Remove the statement"
                            .formatted(run.table()),
                    ", and use materialized='table' or --full-refresh",
                    "");
        }
    }
}
