package io.partita.maintain;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.Journal;
import io.partita.journal.TableJournal;
import io.partita.publish.Housekeeping;
import io.partita.replay.Deadline;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.report.Figures;
import io.partita.spi.ObjectStore;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.Locale;

/** Runs OPTIMIZE and then VACUUM under the table's lock, and measures its location before and after. */
public record MaintainTable(
        ModelRun run,
        ObjectStore store,
        TableJournal tableJournal,
        Deadline deadline,
        Remarks remarks,
        Maintenance maintenance,

        Housekeeping housekeeping,
        WorkingFile<Long> freed) {
    public Next.Maintained maintain() {
        Journal journal = tableJournal.held();
        VacuumAge age = maintenance.age("vacuum");
        age.restoreAfterEarlierRun();
        if (run.isRecovery()) {
            return new Next.Done();
        }
        MaintenanceCheck.Passed checked = maintenance.check().pass(journal).orElse(null);
        if (checked == null) {
            return new Next.Done();
        }
        FolderSize before = measure(checked.location(), "before");
        if (!before.complete() || !housekeeping.tidyPublished()) {
            return new Next.More();
        }

        TableName table = run.table();
        Rounds optimize = maintenance.rounds("optimize", MaintenanceStatement.optimize(table));
        optimize.run();
        Rounds vacuum = maintenance.rounds("vacuum", MaintenanceStatement.vacuum(table));
        vacuum.runWith(age, () -> age.set(checked, journal));
        optimize.report();
        vacuum.report();

        FolderSize after = measure(checked.location(), "after");
        if (!after.complete()) {
            return new Next.More();
        }
        freed.put(before.bytes() - after.bytes());
        remarks.say("%s, now %s%s".formatted(describe(before), describe(after), age.remark()));
        return new Next.Done();
    }

    /** Lists at least one more page, and as many as time allows. */
    private FolderSize measure(S3Path folder, String when) {

        S3Path path = run.path("size-" + when + ".json");
        FolderSize size = store.findJson(path, FolderSize.class).orElse(FolderSize.UNLISTED);
        if (!size.complete()) {
            do {
                size = size.withNextPage(store, folder);
            } while (!size.complete() && !deadline.isNear());
            store.writeJson(path, size);
        }
        return size;
    }

    private static String describe(FolderSize size) {
        return String.format(Locale.ROOT, "%s in %,d files", Figures.bytes(size.bytes()), size.files());
    }
}
