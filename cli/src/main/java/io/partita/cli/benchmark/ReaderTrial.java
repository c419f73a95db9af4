package io.partita.cli.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.partita.cli.output.TextTable;
import io.partita.ingest.Binding;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Notes;
import io.partita.ingest.TableFile;
import io.partita.load.CleanCopy;
import io.partita.load.LoadReader;
import io.partita.load.ReadPlan;
import io.partita.load.Routing;
import io.partita.project.load.LoadSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Times the reader of loads against a bare CSV library. It runs in a JVM of its own, whose heap is small. */
public final class ReaderTrial {
    private static final long MEGABYTE = 1_000_000;
    private static final int WARM_UP_MEGABYTES = 50;
    private static final int ROUNDS = 3;
    private static final String LOAD = """
            in:
              type: file
              path_prefix: orders
              parser:
                columns:
                  - {name: id, type: long}
                  - {name: at, type: timestamp, format: '%Y-%m-%d %H:%M:%S'}
                  - {name: customer, type: string}
                  - {name: quantity, type: long}
                  - {name: price, type: double}
                  - {name: paid, type: boolean}
                  - {name: note, type: string}
            out: {type: athena, table: orders, time_partitioning: {type: DAY, field: at}}
            """;
    private static final List<String> NOTES = List.of(
            "leave the parcel with the neighbour on the second floor",
            "\"ring twice, then wait by the side door for a minute\"",
            "\"the \"\"blue\"\" house\nbehind the bakery on the corner\"",
            "gift wrapping with a card for the café's first anniversary");

    /** The CPU time is that of the whole JVM, and depends less on what else the machine does. */
    private record Timing(double seconds, double cpuSeconds) {
        static final Timing NEVER = new Timing(Double.MAX_VALUE, Double.MAX_VALUE);

        Timing orFaster(Timing other) {
            return other.seconds < seconds ? other : this;
        }

        Timing over(Timing other) {
            return new Timing(seconds / other.seconds, cpuSeconds / other.cpuSeconds);
        }

        String text() {
            return String.format(Locale.ROOT, "%.2f (%.2f)", seconds, cpuSeconds);
        }
    }

    private final Path file;
    private final Random random = new Random(1);
    private final LoadSpec spec = LoadSpec.of("benchmark", LOAD, "benchmark", Instant.EPOCH, _ -> "");
    private final List<Binding> bindings =
            spec.parser().columns().stream().map(Binding::of).toList();
    private long rows;

    private ReaderTrial(Path file) {
        this.file = file;
    }

    /** Takes a scratch file and sizes in megabytes, in ascending order, and prints a table. */
    public static void main(String[] arguments) throws IOException {
        ReaderTrial trial = new ReaderTrial(Path.of(arguments[0]));
        List<Integer> sizes = Stream.of(arguments).skip(1).map(Integer::valueOf).toList();
        trial.measure(Math.min(WARM_UP_MEGABYTES, sizes.getFirst()));
        TextTable table = new TextTable(
                List.of("MB", "Rows", "Commons CSV, s (CPU)", "Typed rows", "Ratio", "With clean copy", "Ratio"));
        for (int megabytes : sizes) {
            table.add(trial.measure(megabytes));
        }
        System.out.println(table.markdown());
    }

    private List<String> measure(int megabytes) throws IOException {
        growTo(megabytes * MEGABYTE);
        Timing bare = Timing.NEVER;
        Timing typed = Timing.NEVER;
        Timing copied = Timing.NEVER;
        for (int round = 0; round < ROUNDS; round++) {
            bare = bare.orFaster(time(this::parse));
            typed = typed.orFaster(time(this::read));
            copied = copied.orFaster(time(this::copy));
        }
        return List.of(
                String.format(Locale.ROOT, "%,d", megabytes),
                String.format(Locale.ROOT, "%,d", rows),
                bare.text(),
                typed.text(),
                typed.over(bare).text(),
                copied.text(),
                copied.over(bare).text());
    }

    private Timing time(LongSupplier counter) {
        Duration cpuBefore = cpu();
        long start = System.nanoTime();
        long counted = counter.getAsLong();
        if (counted != rows) {
            throw new IllegalStateException("Of %d rows, %d were read".formatted(rows, counted));
        }
        return new Timing(
                (System.nanoTime() - start) / 1e9, cpu().minus(cpuBefore).toNanos() / 1e9);
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private void growTo(long bytes) throws IOException {
        long size = Files.size(file);
        try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
            while (size < bytes) {
                String line = ++rows + "," + LocalDate.ofYearDay(2024, random.nextInt(1, 366)) + " "
                        + random.nextInt(10, 24) + ":"
                        + random.nextInt(10, 60) + ":" + random.nextInt(10, 60) + ",customer-" + random.nextInt(100_000)
                        + ","
                        + random.nextInt(1, 20) + "," + random.nextInt(1000) + "." + random.nextInt(10, 100) + ","
                        + random.nextBoolean() + "," + NOTES.get(random.nextInt(NOTES.size())) + "\n";
                out.write(line);
                size += line.length();
            }
        }
    }

    private long parse() {
        try (Reader text = new InputStreamReader(open(), UTF_8);
                CSVParser parser = CSVFormat.RFC4180.parse(text)) {
            return parser.stream().filter(row -> row.size() > 0).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputStream open() {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long read() {
        LongAdder sound = new LongAdder();
        new TableFile(new FileBytes(file.toString(), this::open), spec.parser().options(), bindings, new Notes())
                .read(bindings, row -> sound.add(row.problem() == null ? 1 : 0));
        return sound.sum();
    }

    private long copy() {
        Routing byDay = new Routing(requireNonNull(spec.output().partitioning()), null, null, false);
        LoadReader reader = new LoadReader(
                new ReadPlan(spec.parser().options(), null, bindings, CleanCopy.Times.MILLISECONDS, 0, byDay, false),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream());
        reader.read(new FileBytes(file.toString(), this::open));
        return reader.findings().clean();
    }
}
