package io.partita.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.RunReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code retry} finds in target/ after a command that did not reach its end. */
class StaleResultsTest {
    private static final String EARLIER = """
            {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/run-results/v6.json", "invocation_id": "1"},
             "args": {"which": "run"}, "results": [{"unique_id": "model.shop.orders", "status": "error"}]}""";

    @TempDir
    Path project;

    private Path results;
    private ScriptedAws aws;

    @BeforeEach
    void writeProject() throws IOException {
        aws = new ScriptedAws();
        Files.writeString(project.resolve("dbt_project.yml"), "name: shop\nprofile: shop\n");
        Files.writeString(
                project.resolve("profiles.yml"), "shop: {target: dev, outputs: {dev: {type: athena, schema: shop}}}");
        Files.writeString(Files.createDirectory(project.resolve("models")).resolve("orders.sql"), "select 1 id");
        results = Files.writeString(
                Files.createDirectory(project.resolve("target")).resolve("run_results.json"), EARLIER);
    }

    @AfterEach
    void stop() {
        aws.close();
    }

    @Test
    void theEarlierResultsAreGoneBeforeTheRunCanBeKilled() throws Exception {
        FutureTask<Outcome> command = new FutureTask<>(() -> partita("run"));
        Thread thread = Thread.ofPlatform().start(() -> {
            command.run();
            aws.described.countDown();
        });
        aws.described.await();
        boolean foundMeanwhile = Files.exists(results);
        thread.interrupt();

        assertThat(command.get().err()).contains("Stopped run");
        assertThat(foundMeanwhile).isFalse();
        assertThat(partita("retry").err()).contains("run its command again");
    }

    @Test
    void aRefusedRunHasChangedNothingAndKeepsThem() {
        aws.endWith(Map.of("status", "FAILED", "error", RunReport.REFUSED, "cause", "No such period"), Map.of());

        assertThat(partita("run").err()).contains("No such period");
        assertThat(results).hasContent(EARLIER);
    }

    @Test
    void aRefusedDiffLeavesNoEarlierOne() throws Exception {
        Path earlier = Files.writeString(results.resolveSibling("diff.md"), "No difference");
        aws.endWith(Map.of("status", "FAILED", "error", RunReport.REFUSED, "cause", "No such period"), Map.of());

        assertThat(partita("plan", "--diff").err()).contains("No such period");
        assertThat(earlier).doesNotExist();
    }

    @Test
    void aStoppedRetryCanBeRepeatedWithItsKey() {
        aws.endWith(Map.of("status", "ABORTED"), Map.of());

        for (int tries = 0; tries < 2; tries++) {
            assertThat(partita("retry").err()).contains("The run was stopped");
            assertThat(aws.requests.remove("StartExecution").get("input").asText())
                    .contains("retry of 1");
        }
    }

    private Outcome partita(String... command) {
        Map<String, String> environment = new HashMap<>(aws.environment());
        environment.put("DBT_PROJECT_DIR", project.toString());
        environment.put("PARTITA_HOME", project.resolve("home").toString());
        return Outcome.of(environment, command);
    }
}
