package io.partita.seed;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.Formats;
import io.partita.compile.Project;
import io.partita.project.Node;
import io.partita.project.ProjectBundle;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Upload;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.io.OutputStream;
import java.util.function.Supplier;

/** Checks a seed's every value, and writes a clean copy for the CTAS to read. */
public record ReadSeed(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Supplier<Project> project,
        Supplier<ProjectBundle> bundle,
        Remarks remarks) {
    public Next.Ctas copy(Job job) {
        S3Path folder = job.scratch().resolve("seed");
        SeedTable seed;
        try (Upload lines = store.upload(folder.resolve("rows.json"))) {
            seed = read(lines);
            lines.complete();
        }

        TableName copy = run.stagingTable("seed");
        catalog.createIfAbsent(copy, Formats.jsonLines(folder, seed.cleanColumns()));
        return new Next.Ctas(job.with(Job.Select.of(seed.select(copy.quoted()))));
    }

    public SeedTable read(OutputStream cleanCopy) {
        Node node = project.get().node(run.task().node());
        byte[] content = bundle.get().read(node.file());
        SeedTable seed =
                SeedTable.read(node.file(), content, node.config().seed(), Job.kindOf(node.config()), cleanCopy);
        seed.warnings().forEach(remarks::warn);
        return seed;
    }
}
