package io.partita.reuse;

import static java.util.Objects.requireNonNull;

import io.partita.api.NodeReport;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.commit.Definitions;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableJournal;
import io.partita.lineage.Difference;
import io.partita.lineage.Unproved;
import io.partita.projection.FileTree;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import io.partita.task.Verdict;
import io.partita.version.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Records what a task has built and which of its tests have passed. The inputs' versions are from before the first query.
 * They are taken again, and what has changed meanwhile will count as changed even if it changes back.
 */
public record Recorder(
        ModelRun run,
        TableJournal tableJournal,
        Lookout lookout,
        WorkingFile<Finding> finding,
        WorkingFile<Verdict.All> verdicts,
        Replay replay) {

    /** Must come before housekeeping, which may delete the publish plan. */
    public void recordOnce(Journal journal) {
        replay.once("recorded", Boolean.class, () -> {
            record(journal);
            return true;
        });
    }

    private void record(Journal journal) {
        Finding found = finding.find().orElse(null);
        if (found == null) {
            return;
        }
        Finding.OfTable table = found.table();
        boolean built = table != null && !table.isReused();
        if (table != null && built && !attempt(() -> recordTable(table, journal))) {
            return;
        }
        List<Verdict> ended = found.toRecord().isEmpty()
                ? List.of()
                : verdicts.find().map(Verdict.All::verdicts).orElse(List.of());
        List<Finding.OfTest> passed = found.toRecord().entrySet().stream()
                .filter(test -> test.getKey() < ended.size()
                        && ended.get(test.getKey()).status() == NodeReport.Status.SUCCESS
                        && ended.get(test.getKey()).failures() == 0)
                .map(test -> test.getValue())
                .toList();
        Parallel.each(passed, test -> attempt(() -> recordTest(test, built)));
    }

    private void recordTable(Finding.OfTable table, Journal journal) {
        Recipe recipe = Optional.ofNullable(table.recipe()).orElseThrow(() -> new Unproved("no recipe"));
        Entry published = journal.entry(run.id())
                .filter(entry -> entry.state() == State.PUBLISHED)
                .orElseThrow(() -> new Unproved("not published"));
        Version now = lookout.look(run.table()).version();
        if (!Lookout.reading(
                run.table(), () -> isAsPublished(table, published.opening().action()))) {
            throw new Unproved("another writer");
        }
        records().save(records().ofTable(run.table()), confirmed(recipe), now, lookout.label(run.table()));
    }

    private void recordTest(Finding.OfTest test, boolean ofNewRows) {
        Recipe recipe = test.recipe()
                .with(input -> ofNewRows && input.table().equals(run.table())
                        ? lookout.look(run.table()).version().withoutPartitions()
                        : input.version());
        records().save(test.path(), confirmed(recipe), null, null);
    }

    private Recipe confirmed(Recipe recipe) {
        if (recipe.day() != null && !recipe.day().equals(lookout.today())) {
            throw new Unproved("midnight");
        }
        return recipe.with(input -> input.version().despite(lookout.since(input.table(), input.version())));
    }

    /** Whether the table, as it has just been seen, has the rows that the run left and no other writer's. */
    private boolean isAsPublished(Finding.OfTable found, Action action) {
        TableName table = run.table();
        PublishPlan plan = tableJournal.plan(run.id());
        TableChange change = plan.change();
        TableDefinition live = lookout.entry(table);
        if (!Definitions.match(live, change.after()) || !Definitions.sameCommit(live, requireNonNull(change.after()))) {
            return false;
        }
        if (!(plan instanceof PublishPlan.Hive hive)) {
            // New rows may be put on top of another writer's commit, which the plan then starts from.
            return !action.isIncremental()
                    || (found.live() != null && Definitions.sameCommit(found.live(), requireNonNull(change.before())));
        }
        ProjectionPlan projected = hive.projected();
        if (projected != null && hive.partitionsDigest().isEmpty()) {
            // It was changed where it lies. Any other projected table has all its files in the staged folder.
            return Parallel.map(projected.refills(), this::isAsRefilled).stream()
                    .allMatch(same -> same);
        }
        List<ObjectStore.Listed> staged = new FolderSet(plan.stagedFolders()).files(lookout.store());
        return hive.partitionsDigest()
                        .equals(PublishPlan.digestOf(lookout.catalog().partitions(table, live)))
                && staged.size() == plan.stagedFiles()
                && staged.stream().allMatch(requireNonNull(change.knownFiles())::has)
                && (!action.isIncremental() || projected != null || hasOnly(change, found));
    }

    private boolean isAsRefilled(ProjectionPlan.Refill refill) {
        return lookout.store()
                .list(refill.folder())
                .filter(file -> file.isReadBelow(refill.folder()))
                .map(file -> FileTree.nameIn(refill.folder(), file))
                .collect(Collectors.toSet())
                .equals(Set.copyOf(refill.fresh().names()));
    }

    private boolean hasOnly(TableChange change, Finding.OfTable found) {
        Set<List<String>> written =
                change.changes().stream().map(TableChange.Change::values).collect(Collectors.toSet());
        Difference difference = found.before() == null ? Difference.WHOLE : lookout.since(run.table(), found.before());
        return written.containsAll(difference.partitions());
    }

    /** What is not recorded is built, or run, again. */
    private static boolean attempt(Runnable recording) {
        try {
            recording.run();
            return true;
        } catch (Unproved _) {
            return false;
        }
    }

    private Records records() {
        return new Records(lookout.store(), run.bucket());
    }
}
