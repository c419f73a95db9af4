package io.partita.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.partita.api.RunKeys;
import io.partita.ingest.Binding;
import io.partita.ingest.Field;
import io.partita.ingest.Filtering;
import io.partita.ingest.Notes;
import io.partita.ingest.ValueType;
import io.partita.journal.Journal;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.Output;
import io.partita.project.load.ParserOptions;
import io.partita.project.load.PartitionRule;
import io.partita.project.load.TimePartitioning;
import io.partita.replay.Remarks;
import io.partita.spi.Parallel;
import io.partita.task.ModelRun;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Settles, under the table's lock, which files a load reads and how. It is the same for every destination. */
public final class LoadPlanner {
    /** The most that the command {@code plan} reads to count a load's rows. */
    private static final long COUNTED_BYTES = 32L << 20;

    private static final int COUNTED_FILES = 1000;

    private final ModelRun run;
    private final Remarks remarks;
    private final InputFiles inputs;
    private final FileRecords records;
    private final LoadSpec spec;
    private final Output output;
    private final LoadTarget target;
    private FileChooser.Choice choice;

    public LoadPlanner(ModelRun run, Remarks remarks, InputFiles inputs, LoadSpec spec, LoadTarget target) {
        this.run = run;
        this.remarks = remarks;
        this.inputs = inputs;
        this.records = new FileRecords(run, inputs.store());
        this.spec = spec;
        this.output = spec.output();
        this.target = target;
        this.choice = new FileChooser(spec, inputs, records, remarks::warn)
                .choose(target.contents(), run.task().fullRefresh());
    }

    /** The time in the run key, which a rerun shares with the first try, or else the start of the run. */
    public static Instant timeOf(ModelRun run) {
        return RunKeys.timeOf(requireNonNullElse(run.request().runKey(), ""))
                .orElse(run.invocation().startedAt());
    }

    /** Whether it is an incremental load whose table has all the files. */
    public boolean hasNothingNew() {
        return choice.files().isEmpty() && spec.input().incremental() != null && target.contents() != null;
    }

    /** The tags of the files that would be read, by their names. */
    public Map<String, String> files() {
        return choice.files().stream().collect(toMap(InputFile::toString, InputFile::tag));
    }

    /** These are not read, but still recorded as loaded. */
    public void leaveOut(Set<String> names) {
        choice = new FileChooser.Choice(
                choice.files().stream()
                        .filter(file -> !names.contains(file.toString()))
                        .toList(),
                choice.record(),
                choice.guarded());
    }

    /** Changes nothing. */
    public PlannedLoad plan() {
        List<InputFile> files = choice.files();
        if (files.isEmpty()) {
            throw spec.error("no file matches %s. The table is unchanged".formatted(spec.input()));
        }
        InputFiles.requireWithinLimits(spec.file(), files);

        ParserOptions parser = spec.parser();
        Filtering filtering =
                spec.filters().applyTo(parser, parser.columns().isEmpty() ? infer() : parser.columns(), remarks::warn);
        TableColumns columns = new TableColumns(spec, filtering, target, remarks::warn);
        boolean guardsRows = !output.mode().appends() && !spec.input().allowsEmptyFiles();
        ReadPlan plan = new ReadPlan(
                parser.options(),
                spec.filters().isEmpty() ? null : filtering,
                columns.bindings(),
                target.times(),
                parser.stopOnInvalidRecord() ? 0 : output.maxBadRecords(),
                routing(columns),
                guardsRows && parser.expectsHeader());
        return new PlannedLoad(
                spec,
                target,
                columns,
                new LoadJob(
                        spec.file(),
                        output,
                        plan,
                        files.size(),
                        InputFiles.shares(files).size(),
                        guardsRows
                                && (output.replacesTable() || output.partition().isPresent()),
                        choice.record() != null,
                        choice.guarded()));
    }

    /** Stores the work of the reading steps. */
    public void shareOut(Journal journal) {
        List<List<InputFile>> shares = InputFiles.shares(choice.files());
        Parallel.each(
                IntStream.rangeClosed(1, shares.size()).boxed().toList(),
                number -> inputs.store().writeJson(LoadJob.sharePath(run, number), shares.get(number - 1)));
        if (choice.record() instanceof LoadedFiles record) {
            records.expire(
                    journal,
                    target.contents() == null ? null : target.contents().loadedBy());
            records.draft(record);
        }
    }

    /** Reads and checks the files as a build would, and keeps only the count of clean rows. Empty if they are too many for that. */
    public OptionalLong count(LoadJob job) {
        List<InputFile> files = choice.files();
        if (files.size() > COUNTED_FILES
                || files.stream().mapToLong(InputFile::bytes).sum() > COUNTED_BYTES) {
            return OptionalLong.empty();
        }
        LoadReader reader =
                new LoadReader(job.plan(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
        files.forEach(file -> reader.read(inputs.source(file)));
        RowTotals findings = reader.findings();
        job.requirePublishable(findings);
        findings.warnings().values().forEach(remarks::warn);
        remarks.say(remarks.message() + "; " + job.account(findings));
        return OptionalLong.of(findings.clean());
    }

    private List<Field> infer() {
        for (InputFile file : choice.files()) {
            Notes notes = new Notes();
            List<Field> fields = spec.parser().infer(inputs.source(file), notes);
            if (!fields.isEmpty()) {
                remarks.warn("%s lists no columns. These were inferred from %s: [%s]"
                        .formatted(
                                spec.file(),
                                file,
                                fields.stream()
                                        .map(field -> "{name: %s, type: %s}".formatted(field.name(), field.type()))
                                        .collect(joining(", "))));
                notes.byKind().values().forEach(remarks::warn);
                return fields;
            }
        }
        throw spec.error("the files are empty, so no columns can be inferred. List them under in.parser.columns");
    }

    private @Nullable Routing routing(TableColumns columns) {
        PartitionRule partitioning = output.partitioning();
        if (partitioning == null) {
            return null;
        }
        String partition = output.partition().orElse(null);
        Binding column = null;
        if (partitioning.field() instanceof String field) {
            column = columns.named(field, "the partitioning");
            ValueType type = requireNonNull(column.type());
            if (!partitioning.accepts(type)) {
                throw spec.error("the column '%s' is a %s, which cannot give a %s. Correct its type"
                        .formatted(field, type, partitioning.column().name()));
            }
        } else if (partition == null) {
            partition = partitioning.partitionOf(timeOf(run));
        }
        return partitioning instanceof TimePartitioning byTime
                ? new Routing(
                        byTime,
                        partition,
                        byTime.oldestKept(run.invocation().startedAt()).orElse(null),
                        PartitionZones.check(spec, byTime, column))
                : new Routing(partitioning, partition, null, false);
    }
}
