package io.partita.load;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.ingest.Binding;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Filtering;
import io.partita.ingest.Notes;
import io.partita.ingest.Row;
import io.partita.ingest.TableFile;
import io.partita.project.load.PartitionRule;
import io.partita.project.load.TimePartitioning;
import io.partita.table.BatchPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Streams files into one clean copy and one file of rejects. The same files always give the same bytes. */
public final class LoadReader {
    /** A line of the rejects file. */
    record Reject(String file, long line, String reason, List<@Nullable String> values) {}

    private final ReadPlan plan;
    private final OutputStream cleanRows;
    private final OutputStream rejects;
    private final int partitionField;
    private final Map<Long, String> partitionsByPeriod = new HashMap<>();
    private final Notes notes = new Notes();
    private final Set<String> partitions = new HashSet<>();
    private long read;
    private long clean;
    private long filtered;
    private RowTotals.Count bad = RowTotals.Count.NONE;
    private RowTotals.Count stray = RowTotals.Count.NONE;
    private RowTotals.Count expired = RowTotals.Count.NONE;
    private RowTotals.Count empty = RowTotals.Count.NONE;

    /** The caller closes both streams. */
    public LoadReader(ReadPlan plan, OutputStream cleanRows, OutputStream rejects) {
        this.plan = plan;
        this.cleanRows = cleanRows;
        this.rejects = rejects;

        this.partitionField = plan.routing() instanceof Routing routing
                ? Iterables.indexOf(
                        plan.bindings(),
                        column -> column.field()
                                .columnName()
                                .equals(routing.partitioning().field()))
                : -1;
    }

    /**
     * Adds the rows of one file.
     *
     * @throws PartitaException if the file cannot be read at all, or there are too many bad rows by now */
    public void read(FileBytes source) {
        String file = source.name();
        try {
            Filtering filtering = plan.filtering();
            List<Binding> known = filtering == null ? plan.bindings() : Lists.transform(filtering.read(), Binding::of);
            TableFile table = new TableFile(source, plan.options(), known, notes);
            CleanCopy copy = new CleanCopy(cleanRows, plan.bindings().size(), plan.times());
            long before = read;
            if (filtering == null) {
                table.read(plan.bindings(), row -> accept(file, row, copy));
            } else {
                table.read(filtering, plan.bindings(), row -> accept(file, row, copy), this::leaveOut);
            }
            copy.flush();
            if (read == before && !table.hasHeader()) {
                noteEmpty(file);
            }
            if (plan.routing() instanceof Routing routing
                    && routing.assumesUtc()
                    && routing.partitioning() instanceof TimePartitioning byTime) {
                table.zonesWritten(partitionField).forEach(zone -> PartitionZones.requireUtc(file, byTime, zone));
            }

        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RowTotals findings() {
        return new RowTotals(
                read, clean, filtered, bad, stray, expired, empty, new TreeSet<>(partitions), notes.byKind());
    }

    private void noteEmpty(String file) {
        empty = empty.plus(new RowTotals.Count(1, file));
        if (!InputFile.isMarker(file)) {
            if (plan.needsHeaders()) {
                throw new PartitaException(file + " has neither a header nor rows, " + ReadPlan.EMPTY_ADVICE);
            }
            notes.add("empty file", file, "it is empty");
        }
    }

    private void leaveOut() {
        read++;
        filtered++;
    }

    private void accept(String file, Row row, CleanCopy copy) {
        read++;
        try {
            if (row.problem() instanceof String problem) {
                bad = bad.plus(reject(file, row, problem));
                if (bad.rows() > plan.maxBadRecords()) {
                    plan.requireTolerable(findings());
                }
            } else if (plan.routing() instanceof Routing routing) {
                route(file, row, routing, copy);
            } else {
                copy.write(row.values(), null);
                clean++;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void route(String file, Row row, Routing routing, CleanCopy copy) throws IOException {
        String partition = partitionField < 0
                ? requireNonNull(routing.partition())
                : partitionOf(routing.partitioning(), row.values().get(partitionField));
        if (routing.partition() != null && !routing.partition().equals(partition)) {
            String name = plan.bindings().get(partitionField).field().name();
            List<? extends @Nullable Object> shown = plan.filtering() == null ? row.texts() : row.values();
            stray = stray.plus(new RowTotals.Count(
                    1, stray.rows() > 0 ? "" : place(file, row) + Row.describe(name, shown.get(partitionField))));
        } else if (routing.hasExpired(partition)) {
            expired = expired.plus(reject(file, row, " belongs in the partition " + partition + ", which has expired"));
        } else {
            copy.write(row.values(), partition.equals(PartitionRule.NULL_PARTITION) ? null : partition);
            clean++;
            if (partitions.add(partition) && partitions.size() > BatchPlan.MAX_PARTITIONS) {
                throw new PartitaException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "%s: the rows fall in more than %d partitions, the limit for one run. Partition by something coarser"
                                .formatted(file, BatchPlan.MAX_PARTITIONS));
            }
        }
    }

    /** Remembers the partitions of days or hours, since spelling out a date costs more than reading it. */
    private String partitionOf(PartitionRule partitioning, @Nullable Object value) {
        if (!(value instanceof Instant time && partitioning instanceof TimePartitioning byTime)) {
            return value == null ? PartitionRule.NULL_PARTITION : partitioning.partitionOf(value);
        }
        if (partitionsByPeriod.size() > BatchPlan.MAX_PARTITIONS) {
            partitionsByPeriod.clear();
        }
        return partitionsByPeriod.computeIfAbsent(byTime.period(time), _ -> byTime.partitionOf(time));
    }

    private RowTotals.Count reject(String file, Row row, String why) throws IOException {
        rejects.write(Json.bytes(new Reject(file, row.line(), why.replaceFirst("^,? ", ""), row.texts())));
        rejects.write('\n');
        return new RowTotals.Count(1, place(file, row) + why);
    }

    private static String place(String file, Row row) {
        return file + ": line " + row.line();
    }
}
