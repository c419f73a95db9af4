package io.partita.commit;

import io.partita.base.S3Path;
import io.partita.catalog.DataHome;
import io.partita.catalog.FolderSet;
import io.partita.journal.Action;
import io.partita.journal.KnownFiles;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.replay.Deadline;
import io.partita.replay.Suspended;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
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
 */
public record Baseline(ObjectStore store, Catalog catalog, Deadline deadline, WorkingFile<Baseline.Listing> listing) {
    /** The files found so far, and what a later invocation has yet to list. */
    public record Listing(KnownFiles files, List<Cursor> unlisted) {}

    /** A folder, and S3's token for the rest of its listing; none at its start. */
    public record Cursor(S3Path folder, @Nullable String token) {}

    /**
     * Lists the live table and stores the result, if the job replaces Hive files.
     *
     * @throws Suspended if the table has more files than one invocation can list
     */
    public void take(Job job) {
        TableDefinition live = job.live();
        if (live == null || live.hasCommits() || live.folder().isEmpty() || job.action() == Action.APPEND) {
            return;
        }
        Set<S3Path> folders = PublishPlan.foldersOf(live, catalog.partitions(job.table(), live));
        Listing begun = listing.find()
                .filter(earlier -> !earlier.unlisted.isEmpty())
                .orElseGet(
                        () -> new Listing(KnownFiles.NONE, starts(live.folder().get(), folders)));
        FolderSet read = new FolderSet(folders);
        List<Listing> listed = Parallel.map(begun.unlisted, cursor -> list(cursor, read));
        Listing baseline = new Listing(
                KnownFiles.union(
                        Stream.concat(Stream.of(begun), listed.stream()).map(Listing::files)),
                listed.stream().flatMap(part -> part.unlisted.stream()).toList());
        listing.put(baseline);
        if (!baseline.unlisted.isEmpty()) {
            throw new Suspended();
        }
    }

    /** Refuses a plan that would retire a file which is newer than the run; otherwise has it remember the files. */
    public TableChange check(Job job, TableChange plan, List<ObjectStore.Listed> staged) {
        FolderSet left = ForeignFiles.leftBy(plan);
        List<ObjectStore.Listed> retired = left.files(store);
        if (!retired.isEmpty() && listing.find().orElse(null) instanceof Listing baseline) {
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

    private Listing list(Cursor from, FolderSet read) {
        List<KnownFiles> pages = new ArrayList<>();
        Cursor next = from;
        while (next != null && !deadline.isNear()) {
            ObjectStore.Page page = store.page(from.folder, next.token);
            pages.add(KnownFiles.of(page.objects().stream().filter(file -> read.covers(file.path()))));
            next = page.next() == null ? null : new Cursor(from.folder, page.next());
        }
        return new Listing(KnownFiles.union(pages.stream()), next == null ? List.of() : List.of(next));
    }
}
