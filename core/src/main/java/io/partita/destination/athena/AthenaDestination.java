package io.partita.destination.athena;

import io.partita.base.Sql;
import io.partita.catalog.Formats;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.OfflineSwitch;
import io.partita.journal.Journal;
import io.partita.load.LoadJob;
import io.partita.load.LoadTarget;
import io.partita.load.PlannedLoad;
import io.partita.load.Routing;
import io.partita.load.RowTotals;
import io.partita.node.JobOpener;
import io.partita.node.LoadDestination;
import io.partita.preview.Forecast;
import io.partita.preview.RunnableQuery;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.Output;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.PublishTerms;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Optional;

/** Hands a load's clean copies to the pipeline as the SELECT of a model. */
public record AthenaDestination(
        ModelRun run, Catalog catalog, Remarks remarks, JobOpener jobOpener, DestinationTables tables)
        implements LoadDestination {
    private static final String CLEAN = "clean";

    @Override
    public LoadTarget survey(LoadSpec spec, Node node) {
        return tables.survey(spec, new TableLayout(spec.output(), node.config()));
    }

    /** Until the rows are known, the job's terms name every partition that goes unless new rows fall in it. */
    @Override
    public Job open(Journal journal, Node node, PlannedLoad load) {
        TableLayout layout = new TableLayout(load.spec().output(), node.config());
        PublishTerms terms = new PublishTerms(
                null,
                atRisk(load),
                tables.backup(load.spec(), node.config().placement()),
                load.job().recordsFiles());
        String select = CleanSql.select(load, layout, run.stagingTable(CLEAN).quoted());
        return jobOpener
                .open(
                        journal,
                        node.with(layout.config(load, remarks::warn)),
                        select,
                        null,
                        load.isRepeatable(run.task().fullRefresh()))
                .with(terms);
    }

    @Override
    public Next take(Job job, LoadJob load, RowTotals findings) {
        catalog.createIfAbsent(
                run.stagingTable(CLEAN), Formats.jsonLines(LoadJob.cleanFolder(job), CleanSql.columns(load.plan())));
        PublishTerms terms = job.terms();
        List<List<String>> dropped = terms.dropped().stream()
                .filter(partition -> !findings.partitions().contains(partition.getFirst()))
                .toList();
        boolean extendsTable = job.action().isIncremental();
        if (!extendsTable && !dropped.isEmpty()) {
            remarks.warn(
                    "The mode %s replaces the whole table. Partitions that go, as the files have no rows for them: %d. To keep them, use the mode replace_partitions"
                            .formatted(load.output().mode(), dropped.size()));
        }
        Job ready = job.with(new PublishTerms(
                findings.clean(), extendsTable ? dropped : List.of(), terms.backup(), terms.recordsFiles()));
        boolean overflows = job.config().forceBatch()
                || findings.partitions().size() * Math.max(1, job.storage().bucketCount()) > NodeConfig.MAX_PARTITIONS;
        TableFormat format = jobOpener.formats().apply(job.kind());
        return overflows && format.ctasWritesPartitions(job) ? format.batches().begin(ready) : new Next.Ctas(ready);
    }

    @Override
    public void foresee(Journal journal, Node node, PlannedLoad load, Forecast forecast) {
        TableLayout layout = new TableLayout(load.spec().output(), node.config());
        tables.backup(load.spec(), node.config().placement());
        TableDefinition live = catalog.find(node.table())
                .map(found -> journal.open().isPresent() ? OfflineSwitch.lifted(found) : found)
                .orElse(null);
        String noRows = Sql.subquery(RunnableQuery.none(
                HiveTypes.inQueries(CleanSql.columns(load.job().plan()))));
        forecast.ofLoad(jobOpener.job(
                journal,
                node.with(layout.config(load, remarks::warn)),
                CleanSql.select(load, layout, noRows),
                null,
                live));
    }

    /** All of a table that is replaced; otherwise the partitions that have expired, and the one that a decorator replaces. */
    private List<List<String>> atRisk(PlannedLoad load) {
        Routing routing = load.job().plan().routing();
        LoadTarget.Contents contents = load.target().contents();
        Output output = load.spec().output();
        boolean whole = output.replacesTable() || run.task().fullRefresh();
        Optional<String> replaced =
                output.partition().filter(_ -> !output.mode().appends());
        if (routing == null || contents == null || (!whole && replaced.isEmpty() && routing.oldestKept() == null)) {
            return List.of();
        }
        return contents.partitions().get().stream()
                .filter(partition -> whole || routing.hasExpired(partition) || replaced.equals(Optional.of(partition)))
                .sorted()
                .map(List::of)
                .toList();
    }
}
