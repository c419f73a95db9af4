package io.partita.node;

import io.partita.preview.Forecast;
import io.partita.preview.Rendering;
import io.partita.project.Node;
import io.partita.reuse.Work;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.Optional;

/** A model or a snapshot, whose rows come from a SELECT. */
public record ModelKind(
        ModelRun run,
        UnderLock underLock,
        StagingAhead stagingAhead,
        TableBuilder tableBuilder,
        CustomBuilder customBuilder)
        implements NodeKind {

    @Override
    public Next.Begun begin() {
        if (underLock.onlyClearsUp()) {
            return underLock.clearUp();
        }
        if (customBuilder.applies()) {
            return underLock.build(journal -> customBuilder.build(journal, tableBuilder));
        }
        if (run.task().kind() == Node.Kind.SNAPSHOT) {
            return underLock.build(journal -> tableBuilder.model(journal, Optional.empty()));
        }
        stagingAhead.await();
        return underLock.build(journal -> tableBuilder.model(journal, stagingAhead.adopt(journal)));
    }

    @Override
    public void foresee(Outlook outlook, Forecast forecast) {
        Node node = outlook.node();
        Templates templates = outlook.templates();
        Job job = outlook.work() instanceof Work.Part part
                ? tableBuilder.jobOpener().job(outlook.journal(), node, part)
                : tableBuilder.jobOpener().job(outlook.journal(), node, "", null, outlook.live());
        forecast.ofModel(
                job,
                forecast.isMadeByAnEarlierPeriod() ? JobOpener.incrementalAction(node.config()) : job.action(),
                new Rendering(
                        outlook.afterHooks(),
                        templates.warehouse(),
                        warehouse -> outlook.work() instanceof Work.Part part
                                ? part.sql()
                                : templates.compileModel(templates
                                        .runContext()
                                        .with(warehouse, run.task().period())),
                        node.isSnapshot() ? select -> tableBuilder.snapshots().query(templates, select) : null));
    }
}
