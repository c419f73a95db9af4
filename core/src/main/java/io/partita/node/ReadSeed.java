package io.partita.node;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.hive.Formats;
import io.partita.project.Node;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.Services;
import io.partita.replay.StepContext;
import io.partita.seed.SeedTable;
import io.partita.spi.Upload;
import io.partita.table.Job;
import java.io.OutputStream;
import java.util.List;

/** Checks a seed's every value, and writes a clean copy for the CTAS to read. */
public final class ReadSeed implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Services services = context.services();
        Job job = context.workspace().load(Job.class);
        Node node = services.project(context.invocation().request())
                .node(context.task().node());
        S3Path folder = job.scratch().resolve("seed");
        SeedTable seed;
        try (Upload lines = services.store().upload(folder.resolve("rows.json"))) {
            seed = read(context, node, lines);
            lines.complete();
        }

        TableName copy = context.workspace().stagingTable("seed");
        List<Column> columns = seed.cleanFields().stream()
                .map(field -> new Column(field, "string"))
                .toList();

        services.catalog().createIfAbsent(copy, Formats.jsonLines(folder, columns));
        context.workspace().save(job.withSql(seed.select(copy.quoted())));
        return Outcome.CTAS;
    }

    static SeedTable read(StepContext context, Node node, OutputStream cleanCopy) {
        byte[] content =
                context.services().bundle(context.invocation().request()).read(node.file());
        SeedTable seed = SeedTable.read(
                node.file(), content, node.config().seed(), node.config().iceberg() != null, cleanCopy);
        seed.warnings().forEach(context::warn);
        return seed;
    }
}
