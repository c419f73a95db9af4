package io.partita.cli.benchmark;

import io.partita.base.PartitaException;
import io.partita.cli.output.Terminal;
import io.partita.cli.output.TextTable;
import io.partita.cli.stack.Stack;
import io.partita.project.NodeConfig;
import io.partita.report.Figures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one partitioned table from each of a range of sources.
 *
 * @param peer the shell command of a tool with dbt's {@code run} verb
 */
public record Benchmark(
        int rows,
        List<Integer> partitionCounts,
        List<RowOrder> orders,
        Duration queueDelay,
        @Nullable String peer) {
    private static final int MAX_ROWS = 100_000_000;
    private static final int WARM_UP_ROWS = 20_000;

    /** How the source's rows lie in its files, which decides whether a filter on the partition key can skip any. */
    public enum RowOrder {
        RANDOM,
        SORTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Benchmark {
        if (rows < 1 || rows > MAX_ROWS) {
            throw new PartitaException("--rows must be from 1 to " + Figures.count(MAX_ROWS) + ".");
        }
        for (int partitions : partitionCounts) {
            if (partitions < 1 || partitions > rows) {
                throw new PartitaException("Each of --partitions must be from 1 to the number of --rows.");
            }
        }
        if (queueDelay.isNegative()) {
            throw new PartitaException("--queue-seconds cannot be negative.");
        }
    }

    /** Prints what has been measured even if a later trial fails, as a whole run takes long. */
    public void run(Stack stack, Map<String, String> environment, Terminal terminal)
            throws IOException, InterruptedException {
        List<Contender> contenders =
                peer == null ? List.of(Contender.partita()) : List.of(Contender.partita(), Contender.peer(peer));
        terminal.note("Warming the stack up, so that the first tool does not pay for it");
        GeneratedTable warmUp = new GeneratedTable(WARM_UP_ROWS, NodeConfig.MAX_PARTITIONS + 1, RowOrder.RANDOM);
        new Trial(stack, environment).run(warmUp, contenders, Duration.ZERO, ignored -> {});

        List<Measurement> measurements = new ArrayList<>();
        try {
            for (int partitions : partitionCounts) {
                for (RowOrder order : orders) {
                    terminal.note("Measuring " + Figures.count(partitions) + " partitions, " + order + " rows");
                    GeneratedTable source = new GeneratedTable(rows, partitions, order);
                    new Trial(stack, environment).run(source, contenders, queueDelay, measurements::add);
                }
            }
        } finally {
            if (!measurements.isEmpty()) {
                terminal.result(markdown(measurements));
            }
        }
    }

    /** Measures what {@code --reuse} spares in a chain of tables. */
    public void runReuse(Stack stack, Map<String, String> environment, Terminal terminal)
            throws IOException, InterruptedException {
        List<Contender> contenders = new ArrayList<>(List.of(Contender.partita().with("--reuse")));
        if (peer != null) {
            contenders.add(Contender.peer(peer));
        }
        terminal.result(new ChainTrial(new Bench(stack, environment), rows, queueDelay, terminal).run(contenders));
    }

    private String markdown(List<Measurement> measurements) {
        TextTable table =
                new TextTable(List.copyOf(measurements.getFirst().cells().keySet()));
        measurements.forEach(
                measurement -> table.add(measurement.cells().values().asList()));
        return """
                %s

                - Local stack on %d processors; %s rows; one read of the first source scans %s; %s of queueing a query.
                - Billed: what the queries that did not fail scanned. Critical path: the longest chain of queries that did not overlap.
                - Wall time is that of the tool's whole process. Calls include those that Athena itself makes.
                - Orchestration is Step Functions and Lambda. %s
                - Prices: Athena $5 a TB, at least 10 MB a query; %s. Storage and the peer's host are left out.""".formatted(
                        table.markdown(),
                        Runtime.getRuntime().availableProcessors(),
                        Figures.count(rows),
                        Figures.bytes(measurements.getFirst().sourceBytes()),
                        Figures.seconds((double) queueDelay.toMillis() / 1000),
                        queueDelay.isZero()
                                ? "Without queueing, the local stack shortens waits, which raises the transitions."
                                : "Waits have their real length.",
                        Calls.PRICES);
    }
}
