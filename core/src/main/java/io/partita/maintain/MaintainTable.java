package io.partita.maintain;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.Journal;
import io.partita.publish.Leftovers;
import io.partita.replay.Freed;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.report.Figures;
import io.partita.spi.ObjectStore;
import java.util.Locale;

/** Runs OPTIMIZE and then VACUUM under the table's lock, and measures its location before and after. */
public final class MaintainTable implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Journal journal = context.journal().held();
        VacuumAge age = new VacuumAge(context, "vacuum");
        age.restoreAfterEarlierRun();
        if (context.step().assignment().recovery()) {
            return Outcome.DONE;
        }
        Subject subject = Subject.of(context, journal).orElse(null);
        if (subject == null) {
            return Outcome.DONE;
        }
        FolderSize before = measure(context, subject.location(), "before");
        if (!before.complete() || !Leftovers.clear(context)) {
            return Outcome.MORE;
        }

        TableName table = context.task().table();
        Rounds optimize = new Rounds(context, "optimize", MaintenanceStatement.optimize(table));
        optimize.run();
        Rounds vacuum = new Rounds(context, "vacuum", MaintenanceStatement.vacuum(table));
        vacuum.runWith(age, () -> age.set(subject, journal));
        optimize.report();
        vacuum.report();

        FolderSize after = measure(context, subject.location(), "after");
        if (!after.complete()) {
            return Outcome.MORE;
        }
        context.workspace().save(new Freed(before.bytes() - after.bytes()));
        context.say("%s, now %s%s".formatted(describe(before), describe(after), age.remark()));
        return Outcome.DONE;
    }

    /** Lists at least one more page, and as many as time allows. */
    private FolderSize measure(StepContext context, S3Path folder, String when) {
        ObjectStore store = context.services().store();
        S3Path path = context.workspace().path("size-" + when + ".json");
        FolderSize size = store.findJson(path, FolderSize.class).orElse(FolderSize.UNLISTED);
        if (!size.complete()) {
            do {
                size = size.withNextPage(store, folder);
            } while (!size.complete() && !context.isOutOfTime());
            store.writeJson(path, size);
        }
        return size;
    }

    private static String describe(FolderSize size) {
        return String.format(Locale.ROOT, "%s in %,d files", Figures.bytes(size.bytes()), size.files());
    }
}
