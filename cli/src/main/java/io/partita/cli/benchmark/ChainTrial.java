package io.partita.cli.benchmark;

import io.partita.api.Usage;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.cli.output.Terminal;
import io.partita.cli.output.TextTable;
import io.partita.cli.run.SqlRunner;
import io.partita.cli.run.TemporaryFolder;
import io.partita.project.NodeConfig;
import io.partita.report.Figures;
import io.partita.spi.QueryStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A chain of five tables over a year of daily partitions. Each tool builds it, builds it again, and then takes in late rows. */
record ChainTrial(Bench bench, int rows, Duration queueDelay, Terminal terminal) {
    private static final int DAYS = 365;
    private static final int LATE_DAY = 200;
    private static final int ROWS_PER_BLOCK = 1000;

    /** Each reads the one before it. */
    private static final List<String> CHAIN = List.of(
            "select id, amount, note, event_date from %s where amount > 100",
            "select id, id %% 50 as shop, amount * 2 as price, lower(note) as note, event_date from %s",
            "select rank() over (partition by shop, event_date order by price desc) as place, * from %s",
            "select shop, sum(price) as sales, count_if(place <= 3) as best, max(note) as note, event_date from %s group by shop, event_date",
            "select sum(sales) as sales, sum(best) as best, max(note) as note, event_date from %s group by event_date");

    /** Gives the measurements as Markdown. */
    String run(List<Contender> contenders) throws IOException, InterruptedException {
        TextTable table =
                new TextTable(List.of("Run", "Tool", "Queries", "Scanned", "Transitions", "Wall time", "Total cost"));
        bench.scratch().create();
        try {
            createSource();
            measure("First build", contenders, table);
            measure("Nothing changed", contenders, table);
            sql().execute("insert into %s %s".formatted(GeneratedTable.TABLE, events(LATE_DAY, LATE_DAY, 1)));
            measure("One day changed", contenders, table);
        } finally {
            bench.scratch().remove();
        }
        return """
                %s

                - A chain of %s `table` models over %s daily partitions of %s rows each. Partita runs with `--reuse`.
                - After each run, the last table is compared with what the models' SQL gives.""".formatted(table.markdown(), CHAIN.size(), DAYS, Figures.count(rowsPerDay()));
    }

    private void measure(String run, List<Contender> contenders, TextTable table)
            throws IOException, InterruptedException {
        for (Contender contender : contenders) {
            terminal.note("Measuring a chain of tables: " + run + ", " + contender.name());
            Bench.Spent spent;
            try (TemporaryFolder project = new TemporaryFolder()) {
                writeProject(project, contender);
                spent = bench.measure(contender, project, queueDelay);
            }
            verify(contender);
            Usage athena = spent.queries().stream().map(QueryStatus::usage).reduce(Usage.NONE, Usage::plus);
            terminal.note(
                    "Queries: %s, which scanned %s".formatted(athena.queries(), Figures.bytes(athena.bytesScanned())));
            Calls calls = spent.calls();
            table.add(List.of(
                    run,
                    contender.name(),
                    Figures.count(athena.queries()),
                    Figures.bytes(athena.bytesScanned()),
                    Figures.count(calls.transitions()),
                    Figures.seconds((double) spent.wallTime().toMillis() / 1000),
                    Figures.dollars(athena.estimatedCostUsd()
                            + calls.dollarsOfRequests()
                            + calls.orchestration().estimatedCostUsd())));
        }
    }

    private void createSource() throws InterruptedException {
        String create =
                "create table %s with (format = 'parquet', external_location = %s, partitioned_by = array['event_date']) as "
                        .formatted(
                                GeneratedTable.TABLE,
                                Sql.literal(bench.scratch()
                                        .folder()
                                        .resolve(GeneratedTable.TABLE)
                                        .folderUri()));
        for (int first = 0; first < DAYS; first += NodeConfig.MAX_PARTITIONS) {
            int last = Math.min(DAYS, first + NodeConfig.MAX_PARTITIONS) - 1;
            sql().execute((first == 0 ? create : "insert into " + GeneratedTable.TABLE + " ") + events(first, last, 0));
        }
    }

    /** A day's worth of rows for each of some days. Each delivery has ids of its own. */
    private String events(int firstDay, int lastDay, int delivery) {
        return String.format(
                Locale.ROOT,
                """
                select id, bitwise_right_shift(from_big_endian_64(xxhash64(to_big_endian_64(id))), 1) %% 100000 as amount,
                  to_hex(substr(md5(to_big_endian_64(id)), 1, 13)) as note, date_add('day', day, date '2025-01-01') as event_date
                from (
                  select (day + %1$d) * %2$d + block * %3$d + line as id, day
                  from unnest(sequence(%4$d, %5$d)) as days (day), unnest(sequence(0, %6$d)) as blocks (block),
                    unnest(sequence(0, %3$d - 1)) as lines (line)
                  where block * %3$d + line < %2$d)""",
                delivery * DAYS,
                rowsPerDay(),
                ROWS_PER_BLOCK,
                firstDay,
                lastDay,
                Math.ceilDiv(rowsPerDay(), ROWS_PER_BLOCK) - 1);
    }

    private void writeProject(TemporaryFolder project, Contender contender) throws IOException {
        bench.prepare(project);
        String input = "{{ source('raw', '%s') }}".formatted(GeneratedTable.TABLE);
        for (int link = 0; link < CHAIN.size(); link++) {
            project.write(
                    "models/" + model(contender, link) + ".sql",
                    "{{ config(materialized='table', partitioned_by=['event_date']) }}\n"
                            + CHAIN.get(link).formatted(input));
            input = "{{ ref('%s') }}".formatted(model(contender, link));
        }
    }

    private void verify(Contender contender) throws InterruptedException {
        String whole =
                CHAIN.stream().reduce(GeneratedTable.TABLE, (input, link) -> Sql.subquery(link.formatted(input)));
        String checksum = "select count(*), to_hex(checksum(row(sales, best, note, event_date))) from ";
        if (!sql().query(checksum + model(contender, CHAIN.size() - 1))
                .rows()
                .equals(sql().query(checksum + whole).rows())) {
            throw new PartitaException(ErrorCode.CHECK_FAILED, contender.name() + " left a wrong table.");
        }
    }

    private static String model(Contender contender, int link) {
        return contender.name().toLowerCase(Locale.ROOT) + "_" + (link + 1);
    }

    private int rowsPerDay() {
        return Math.ceilDiv(rows, DAYS);
    }

    private SqlRunner sql() {
        return bench.scratch().sql();
    }
}
