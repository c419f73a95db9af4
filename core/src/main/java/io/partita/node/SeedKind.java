package io.partita.node;

import io.partita.journal.Journal;
import io.partita.preview.Forecast;
import io.partita.project.Node;
import io.partita.seed.ReadSeed;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.io.OutputStream;
import java.util.function.Supplier;

/** A seed, whose rows come from a file of the project. */
public record SeedKind(ModelRun run, UnderLock underLock, TableBuilder tableBuilder, ReadSeed readSeed)
        implements NodeKind {

    @Override
    public Next.Begun begin() {
        return underLock.build(journal -> {
            Node node = tableBuilder.templates().node();
            Journal hooked = tableBuilder.runPreHooks(journal);
            boolean repeatable =
                    RenderedSelect.NONE.isRepeatable(node, run.task().fullRefresh());
            Supplier<Next.Begun> whole =
                    () -> new Next.ReadSeed(tableBuilder.jobOpener().open(hooked, node, "", null, repeatable));
            return tableBuilder.reuse().begin("", _ -> whole.get(), whole);
        });
    }

    @Override
    public void foresee(Outlook outlook, Forecast forecast) {
        Job job = tableBuilder.jobOpener().job(outlook.journal(), outlook.node(), "", null, outlook.live());
        forecast.ofSeed(job, readSeed.read(OutputStream.nullOutputStream()));
    }
}
