package io.partita.cli.benchmark;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.cli.run.ScratchDatabase;
import io.partita.cli.run.TemporaryFolder;
import io.partita.cli.stack.Stack;
import io.partita.spi.QueryStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** One source in a database of its own, from which each tool builds a table. */
final class Trial {
    private final Bench bench;
    private final ScratchDatabase scratch;

    Trial(Stack stack, Map<String, String> environment) {
        this.bench = new Bench(stack, environment);
        this.scratch = bench.scratch();
    }

    /** Passes each measurement on once the table has been found to hold the source's rows. */
    void run(GeneratedTable source, List<Contender> contenders, Duration queueDelay, Consumer<Measurement> results)
            throws IOException, InterruptedException {
        scratch.create();
        try {
            scratch.sql().execute(source.createSql(scratch.folder().resolve(GeneratedTable.TABLE)));
            QueryStatus oneRead = scratch.sql().execute(GeneratedTable.fingerprintSql(GeneratedTable.TABLE));
            for (Contender contender : contenders) {
                String model = "by_" + contender.name().toLowerCase(Locale.ROOT);
                Bench.Spent spent = build(contender, model, queueDelay);
                verify(contender, model, source, scratch.sql().resultOf(oneRead));
                long sourceBytes = oneRead.usage().bytesScanned();
                results.accept(new Measurement(
                        source, contender.name(), spent.queries(), sourceBytes, spent.calls(), spent.wallTime()));
            }
        } finally {
            scratch.remove();
        }
    }

    private Bench.Spent build(Contender contender, String model, Duration queueDelay)
            throws IOException, InterruptedException {
        try (TemporaryFolder project = new TemporaryFolder()) {
            writeProject(project, model);
            return bench.measure(contender, project, queueDelay);
        }
    }

    private void writeProject(TemporaryFolder project, String model) throws IOException {
        bench.prepare(project);
        project.write("models/" + model + ".sql", """
                {{ config(materialized='table', partitioned_by=['event_date']) }}
                select %s from {{ source('raw', '%s') }}
                """.formatted(GeneratedTable.COLUMNS, GeneratedTable.TABLE));
    }

    private void verify(Contender contender, String model, GeneratedTable source, QueryResult expected)
            throws InterruptedException {
        QueryResult actual = scratch.sql().query(GeneratedTable.fingerprintSql(model));
        QueryResult partitions = scratch.sql().query("select count(*) from " + Sql.identifier(model + "$partitions"));
        String partitionCount = partitions.rows().getFirst().getFirst();
        if (!actual.rows().equals(expected.rows())
                || !Integer.toString(source.partitions()).equals(partitionCount)) {
            String found = actual.rows().getFirst() + " in " + partitionCount + " partitions";
            String wanted = expected.rows().getFirst() + " in " + source.partitions();
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "%s built a wrong table. Rows, sum and checksum are %s, and should be %s."
                            .formatted(contender.name(), found, wanted));
        }
    }
}
