package io.partita.publish;

import io.partita.base.S3Path;
import io.partita.hive.DataHome;
import io.partita.journal.Action;
import io.partita.journal.KnownFiles;
import io.partita.journal.PublishPlan;
import io.partita.replay.StepContext;
import io.partita.replay.Suspended;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a Hive table before the first query of a run that replaces some of them. Hive has no commits, so only
 * this tells the publish that someone else has written meanwhile.
 *
 * @param unlisted what a later invocation has yet to list
 */
public record Baseline(KnownFiles files, List<Cursor> unlisted) {
    /** A folder, and S3's token for the rest of its listing; none at its start. */
    public record Cursor(S3Path folder, @Nullable String token) {}

    /**
     * Lists the live table and stores the result, if the job replaces Hive files.
     *
     * @throws Suspended if the table has more files than one invocation can list
     */
    public static void take(StepContext context, Job job) {
        TableDefinition live = job.live();
        if (live == null || live.isIceberg() || live.folder().isEmpty() || job.action() == Action.APPEND) {
            return;
        }
        Set<S3Path> folders = PublishPlan.foldersOf(
                live,
                live.isPartitioned()
                        ? context.services().catalog().partitionsOf(job.table()).all()
                        : List.of());
        Baseline begun = context.workspace()
                .find(Baseline.class)
                .filter(earlier -> !earlier.unlisted.isEmpty())
                .orElseGet(
                        () -> new Baseline(KnownFiles.NONE, starts(live.folder().get(), folders)));
        FolderSet read = new FolderSet(folders);
        List<Baseline> listed = Parallel.map(begun.unlisted, cursor -> list(context, cursor, read));
        Baseline baseline = new Baseline(
                KnownFiles.union(
                        Stream.concat(Stream.of(begun), listed.stream()).map(Baseline::files)),
                listed.stream().flatMap(part -> part.unlisted.stream()).toList());
        context.workspace().save(baseline);
        if (!baseline.unlisted.isEmpty()) {
            throw new Suspended();
        }
    }

    /** Refuses a plan that would retire a file which is newer than the run; otherwise has it remember the files. */
    static PublishPlan check(StepContext context, Job job, PublishPlan plan, List<ObjectStore.Listed> staged) {
        FolderSet left = ForeignFiles.leftBy(plan);
        List<ObjectStore.Listed> retired = left.files(context.services().store());
        if (!retired.isEmpty() && context.workspace().find(Baseline.class).orElse(null) instanceof Baseline baseline) {
            for (ObjectStore.Listed file : retired) {
                if (ForeignFiles.isNew(file, left, baseline.files)
                        && !job.folder().contains(file.path())) {
                    throw ForeignFiles.overtaken(job.table(), file);
                }
            }
        }
        return plan.knowing(KnownFiles.of(Stream.concat(retired.stream(), staged.stream())));
    }

    /** One listing of the table's location takes fewer requests than one for each run that has written to it. */
    private static List<Cursor> starts(S3Path location, Set<S3Path> folders) {
        S3Path base = DataHome.base(location);
        List<S3Path> all = new ArrayList<>(List.of(base));
        folders.stream()
                .filter(folder -> folder.bucket().equals(base.bucket()) && !base.contains(folder))
                .forEach(all::add);
        return new FolderSet(all)
                .roots().stream().map(root -> new Cursor(root, null)).toList();
    }

    private static Baseline list(StepContext context, Cursor from, FolderSet read) {
        List<KnownFiles> pages = new ArrayList<>();
        Cursor next = from;
        while (next != null && !context.isOutOfTime()) {
            ObjectStore.Page page = context.services().store().page(from.folder, next.token);
            pages.add(KnownFiles.of(page.objects().stream().filter(file -> read.covers(file.path()))));
            next = page.next() == null ? null : new Cursor(from.folder, page.next());
        }
        return new Baseline(KnownFiles.union(pages.stream()), next == null ? List.of() : List.of(next));
    }
}
