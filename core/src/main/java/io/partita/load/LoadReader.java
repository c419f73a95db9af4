package io.partita.load;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.ingest.Notes;
import io.partita.ingest.Row;
import io.partita.ingest.Source;
import io.partita.ingest.TableFile;
import io.partita.ingest.UnreadableFile;
import io.partita.project.load.Partitioning;
import io.partita.project.load.TimePartitioning;
import io.partita.table.BatchPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams files into one clean copy and one file of rejects. The same files always give the same bytes. */
public final class LoadReader {
    /** A line of the rejects file. */
    record Reject(String file, long line, String reason, List<@Nullable String> values) {}

    /** What Hadoop, Spark and the S3 console leave beside the data. */
    private static final Pattern MARKER = Pattern.compile(".*/([_.][^/]*|[^/]*_\\$folder\\$)?");

    private final ReadPlan plan;
    private final CleanCopy copy;
    private final OutputStream rejects;
    private final int partitionField;
    private final @Nullable PartitionNames names;
    private final Notes notes = new Notes();
    private final Set<String> partitions = new HashSet<>();
    private long read;
    private long clean;
    private Findings.Count bad = Findings.Count.NONE;
    private Findings.Count stray = Findings.Count.NONE;
    private Findings.Count expired = Findings.Count.NONE;
    private Findings.Count empty = Findings.Count.NONE;

    /** The caller closes both streams. */
    public LoadReader(ReadPlan plan, OutputStream cleanRows, OutputStream rejects) {
        this.plan = plan;
        this.copy = new CleanCopy(cleanRows, plan.bindings().size());
        this.rejects = rejects;
        this.names = plan.routing() instanceof Routing routed ? new PartitionNames(routed.partitioning()) : null;
        String field = plan.routing() instanceof Routing routing
                ? routing.partitioning().field()
                : null;
        this.partitionField = field == null
                ? -1
                : plan.bindings().stream()
                        .map(binding -> binding.field().columnName())
                        .toList()
                        .indexOf(field);
    }

    /**
     * Adds the rows of one file.
     *
     * @throws PartitaException if the file cannot be read at all, or there are too many bad rows by now */
    public void read(Source source) {
        String file = source.name();
        try {
            TableFile table = new TableFile(source, plan.options(), plan.bindings(), notes);
            long before = read;
            table.read(plan.bindings(), row -> accept(file, row));
            copy.flush();
            if (read == before && !table.hasHeader()) {
                noteEmpty(file);
            }
            if (plan.routing() instanceof Routing routing
                    && routing.assumesUtc()
                    && routing.partitioning() instanceof TimePartitioning byTime) {
                table.zonesWritten(partitionField).forEach(zone -> PartitionZones.requireUtc(file, byTime, zone));
            }
        } catch (UnreadableFile e) {
            throw new PartitaException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Findings findings() {
        return new Findings(read, clean, bad, stray, expired, empty, new TreeSet<>(partitions), notes.byKind());
    }

    private void noteEmpty(String file) {
        empty = empty.plus(new Findings.Count(1, file));
        if (!MARKER.matcher(file).matches()) {
            if (plan.needsHeaders()) {
                throw new PartitaException(file + " has neither a header nor rows, " + ReadPlan.EMPTY_ADVICE);
            }
            notes.add("empty file", file, "it is empty");
        }
    }

    private void accept(String file, Row row) {
        read++;
        try {
            if (row.problem() instanceof String problem) {
                bad = bad.plus(reject(file, row, problem));
                if (bad.rows() > plan.maxBadRecords()) {
                    plan.requireTolerable(findings());
                }
            } else if (plan.routing() instanceof Routing routing) {
                route(file, row, routing);
            } else {
                copy.write(row.values(), null);
                clean++;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void route(String file, Row row, Routing routing) throws IOException {
        String partition = partitionField < 0
                ? requireNonNull(routing.partition())
                : requireNonNull(names).of(row.values().get(partitionField));
        if (routing.partition() != null && !routing.partition().equals(partition)) {
            String name = plan.bindings().get(partitionField).field().name();
            stray = stray.plus(new Findings.Count(
                    1, stray.rows() > 0 ? "" : place(file, row) + row.describe(partitionField, name)));
        } else if (routing.hasExpired(partition)) {
            expired = expired.plus(reject(file, row, " belongs in the partition " + partition + ", which has expired"));
        } else {
            copy.write(row.values(), partition.equals(Partitioning.NULL_PARTITION) ? null : partition);
            clean++;
            if (!partitions.contains(partition)
                    && partitions.add(partition)
                    && partitions.size() > BatchPlan.MAX_PARTITIONS) {
                throw new PartitaException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "%s: the rows fall in more than %d partitions, the limit for one run. Partition by something coarser"
                                .formatted(file, BatchPlan.MAX_PARTITIONS));
            }
        }
    }

    private Findings.Count reject(String file, Row row, String why) throws IOException {
        rejects.write(Json.bytes(new Reject(file, row.line(), why.replaceFirst("^,? ", ""), row.texts())));
        rejects.write('\n');
        return new Findings.Count(1, place(file, row) + why);
    }

    private static String place(String file, Row row) {
        return file + ": line " + row.line();
    }
}
