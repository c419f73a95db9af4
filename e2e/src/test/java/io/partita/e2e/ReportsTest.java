package io.partita.e2e;

import static io.partita.e2e.TestStack.AWS;
import static io.partita.e2e.TestStack.STORE;
import static io.partita.e2e.TestStack.execute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.LocalNames;
import io.partita.api.NodeReport;
import io.partita.api.Orchestration;
import io.partita.api.RunReport;
import io.partita.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

class ReportsTest {
    private static final String TWO_KEYS = "select * from (values (1, 'a/b+%'), (2, 'k{{ var('n') }}')) as t(id, k)";

    private Shop shop;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @Test
    void aPageShowsWhatAnAppendAndItsRollbackDidToEachPartition() {
        shop.model("materialized='incremental', incremental_strategy='append', partitioned_by=['k']", TWO_KEYS);
        shop.run(1);

        assertThat(storedPage(shop.succeeds(Shop.runArguments(2))))
                .contains("<code>k=a/b+%</code> appended to", "<code>k=k2</code> created")
                .doesNotContain("k=k1");
        assertThat(storedPage(shop.succeeds("rollback", "m")))
                .contains("<code>k=a/b+%</code> append undone", "<code>k=k2</code> removed");
    }

    @Test
    void aReportCountsTheTransitionsAndInvocationsThatItsExecutionsHad() {
        shop.model("materialized='table', partitioned_by=['k'], force_batch=true, partitions_limit=1", TWO_KEYS);
        TestStack.STACK.deployment().awaitIdle();
        Map<String, Long> before = TestStack.STACK.gateway().stats().snapshot().counters();

        Shop.Ended ended = shop.succeeds(Shop.runArguments(1));

        Map<String, Long> after = TestStack.STACK.gateway().stats().snapshot().counters();
        Orchestration used = ended.report().orchestration();
        assertThat(used.transitions()).isEqualTo(after.get("stateTransitions") - before.get("stateTransitions"));
        assertThat(used.lambdaInvocations())
                .isEqualTo(after.get("lambdaInvocations") - before.get("lambdaInvocations"));
        assertThat(used.lambdaGbSeconds()).isPositive();
        assertThat(storedPage(ended)).contains("<dt>Transitions</dt><dd>" + used.transitions() + "<", "Total cost");
    }

    @Test
    void theCommandFindsTheLatestRunAndSavesItsPageWithTheFailingLine() throws IOException {
        shop.model("materialized='table'", "select\n  '<b>' as tag,\n  nope\nfrom (values 1) as t(id)");
        Shop.Ended failed = shop.fails("run");
        String run = failed.report().run();
        assertThat(failed.err().strip())
                .contains("partita report " + run + "\n")
                .endsWith("partita retry");
        shop.succeeds("history", "m");

        Shop.Ended saved = Commands.run(TestStack.ENVIRONMENT, "report", "--project-dir", shop.folder.toString());

        Path page = shop.folder.resolve("target/partita-" + run + ".html");
        assertThat(saved.out().strip()).as(saved.err()).isEqualTo(page.toString());
        assertThat(Files.readString(page))
                .contains("COLUMN_NOT_FOUND", "&#39;&lt;b&gt;&#39; as tag", "ctas (failed or cancelled)")
                .containsPattern("<mark[^>]*>  nope</mark>");
        assertThat(shop.succeeds("report", run).report()).isEqualTo(failed.report());
    }

    @Test
    @Timeout(120)
    void thePageIsHandedToTheBrowserAndAMissingOneIsOnlyAWarning() throws IOException, InterruptedException {
        String run = execute("{\"unknown\": 1}").name();
        Path page = shop.folder.resolve("a $page.html");
        Path browser = shop.write("browser", "#!/bin/sh\nmv \"$1\" \"$0.shown\"\n")
                .folder
                .resolve("browser");
        Map<String, String> environment = new HashMap<>(TestStack.ENVIRONMENT);
        environment.put("BROWSER", browser.toString());
        String[] command = {"report", run, "--open", "--output", page.toString()};

        Shop.Ended notExecutable = Commands.run(environment, command);
        assertThat(notExecutable.status()).isZero();
        assertThat(notExecutable.err()).contains(browser + " could not be started");

        assertThat(browser.toFile().setExecutable(true)).isTrue();
        assertThat(Commands.run(environment, command).err()).doesNotContain("could not be started");
        while (Files.exists(page)) {
            Thread.sleep(10);
        }
        assertThat(shop.folder.resolve("browser.shown")).content().contains(run);
    }

    @Test
    void aRefusedRunHasAReport() {
        DescribeExecutionResponse refused = execute("{\"command\": \"seed\", \"<i>\": 1}");

        Shop.Ended found = shop.succeeds("report", refused.executionArn());

        assertThat(found.report().succeeded()).isFalse();
        assertThat(found.report().error()).contains("refused", "unknown key \"<i>\"");
        assertThat(storedPage(found)).contains("partita seed", "&lt;i&gt;");
    }

    @Test
    void aRunUnderWayAndThenStoppedSaysHowFarItGot() {
        shop.model("first", "materialized='view'", "select 1 as id")
                .model("materialized='view'", "select * from {{ ref('first') }}");
        AtomicReference<Shop.Ended> underWay = new AtomicReference<>();
        String input = Json.text(Map.of("project", shop.deploy()));

        DescribeExecutionResponse stopped = TestStack.watchingStates(
                entry -> {
                    if (entry.state().equals("next-models")
                            && shop.tables().contains("first")
                            && underWay.get() == null) {
                        underWay.set(shop.partita("report"));
                        AWS.sfn().stopExecution(stop -> stop.executionArn(entry.executionArn()));
                    }
                },
                () -> execute(input));

        assertThat(stopped.status()).isEqualTo(ExecutionStatus.ABORTED);
        assertThat(underWay.get().report().error()).contains("still under way");
        Shop.Ended found = shop.succeeds("report", stopped.name());
        assertThat(found.report().error()).contains("stopped");
        assertThat(found.node("first").status()).isEqualTo(NodeReport.Status.SUCCESS);
        assertThat(found.node("m").message()).contains("had not ended");
        assertThat(storedPage(found)).contains("Not completed");
    }

    @Test
    void anUnknownRunIsNamed() {
        assertThat(shop.partita("report", "nope").err()).contains("no run named 'nope'");
        assertThat(shop.partita("report", "../journals").err()).contains("is not the name of a run");
    }

    private static String storedPage(Shop.Ended run) {
        return new String(
                STORE.read(RunReport.pageOf(LocalNames.BUCKET, run.report().run())), UTF_8);
    }
}
