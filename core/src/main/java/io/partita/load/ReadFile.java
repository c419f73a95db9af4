package io.partita.load;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.spi.ObjectStore;
import io.partita.spi.Upload;
import io.partita.table.Job;

/**
 * Streams one share of a load's files into one clean copy. Every attempt writes the same bytes under the same name, and
 * an object appears whole or not at all, so no retry can double a row.
 */
public final class ReadFile implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        int number = requireNonNull(context.step().batch()).number();
        ObjectStore store = context.services().store();
        LoadJob load = context.workspace().load(LoadJob.class);
        S3Path cleanFolder = LoadJob.cleanFolder(context.workspace().load(Job.class));
        InputFiles inputs = new InputFiles(context);
        try (Upload clean = store.upload(cleanFolder.resolve(number + ".json"));
                Upload rejects = store.upload(LoadJob.rejectsFolder(context).resolve(number + ".jsonl"))) {
            LoadReader reader = new LoadReader(load.plan(), clean, rejects);
            for (InputFile file : store.readJson(LoadJob.sharePath(context, number), LoadJob.Share.class)
                    .files()) {
                reader.read(inputs.source(file));
            }
            clean.complete();
            rejects.complete();
            store.writeJson(LoadJob.findingsPath(context, number), reader.findings());
        }
        return Outcome.DONE;
    }
}
