package io.partita.cli.benchmark;

import io.partita.api.LocalNames;
import io.partita.cli.run.ScratchDatabase;
import io.partita.cli.run.TemporaryFolder;
import io.partita.cli.stack.LocalEndpoint;
import io.partita.cli.stack.Stack;
import io.partita.spi.QueryStatus;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A database of its own on the local stack, in which the tools run projects one at a time. */
final class Bench {
    /** What one run took. */
    record Spent(List<QueryStatus> queries, Calls calls, Duration wallTime) {}

    private final Stack stack;
    private final LocalEndpoint endpoint;
    private final ScratchDatabase scratch;

    private final Map<String, String> environment;

    Bench(Stack stack, Map<String, String> userEnvironment) {
        String database = "benchmark_" + UUID.randomUUID().toString().substring(0, 8);
        this.stack = stack;
        this.endpoint = stack.localEndpoint().orElseThrow();
        this.scratch = new ScratchDatabase(stack, database, database);

        this.environment = endpoint.replaceAwsSettings(userEnvironment);
        environment.keySet().removeIf(name -> name.startsWith("DBT_"));
        environment.putAll(Map.of(
                "DO_NOT_TRACK", "1",
                "DBT_SEND_ANONYMOUS_USAGE_STATS", "false",
                "no_proxy", "*",
                "NO_PROXY", "*"));
    }

    ScratchDatabase scratch() {
        return scratch;
    }

    Spent measure(Contender contender, TemporaryFolder project, Duration queueDelay)
            throws IOException, InterruptedException {
        Instant began = Instant.now();
        Calls before = Calls.of(endpoint.stats());
        Duration wallTime;
        endpoint.setQueueDelay(queueDelay);
        try {
            wallTime = contender.run(project.path(), environment);
        } finally {
            endpoint.setQueueDelay(Duration.ZERO);
        }
        Calls calls = Calls.of(endpoint.stats()).minus(before);
        return new Spent(
                stack.queries().since(began).stream()
                        .filter(query -> !query.submittedAt().isBefore(began))
                        .toList(),
                calls,
                wallTime);
    }

    /** Writes all of a project but its models. */
    void prepare(TemporaryFolder project) throws IOException {
        project.write("dbt_project.yml", """
                name: benchmark
                version: "1.0"
                config-version: 2
                profile: benchmark
                """);
        project.write(
                "profiles.yml", """
                benchmark:
                  target: local
                  outputs:
                    local:
                      type: athena
                      database: awsdatacatalog
                      schema: %1$s
                      region_name: %2$s
                      work_group: %3$s
                      s3_staging_dir: %4$s/results/
                      s3_data_dir: %4$s/data/
                      threads: 4
                      poll_interval: 0.1
                """.formatted(scratch.name(), LocalNames.REGION, stack.workgroup(), scratch.folder()));
        project.write("models/sources.yml", """
                version: 2
                sources:
                  - name: raw
                    schema: %s
                    tables:
                      - name: %s
                """.formatted(scratch.name(), GeneratedTable.TABLE));
    }
}
