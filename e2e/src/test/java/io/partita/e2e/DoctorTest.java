package io.partita.e2e;

import static io.partita.e2e.TestStack.AWS;
import static io.partita.e2e.TestStack.CATALOG;
import static io.partita.e2e.TestStack.STORE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.LocalNames;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.e2e.iam.PermissionCheck;
import io.partita.e2e.iam.Policies;
import io.partita.e2e.iam.Recording;
import io.partita.e2e.iam.Template;
import io.partita.local.gateway.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
    private static final String SCRATCH = LocalNames.STAGING_DATABASE + "_doctor";

    private StandInAccount account;

    @BeforeEach
    void start() throws IOException {
        account = new StandInAccount();
    }

    @AfterEach
    void stop() {
        account.close();
    }

    @Test
    void aSoundDeploymentPassesItsSelfTestWithAnOperatorsRightsWhateverAnEarlierOneLeft() {
        STORE.write(new S3Path(LocalNames.BUCKET, "journals/" + SCRATCH + "/hive/journal.json"), new byte[] {'?'});

        Shop.Ended ended;
        try (Recording recording = new Recording(TestStack.STACK, STORE)) {
            ended = account.partita("doctor");
            PermissionCheck.refuse(recording.denied(recording.take(), Policies.ofOperator(Template.get())), "doctor");
        }

        assertThat(ended.out())
                .contains(
                        "DML queries is 20",
                        "Writing 101 partitions took",
                        "Rolling that back took",
                        "Running OPTIMIZE and VACUUM on it took",
                        "Rolling the merge back took")
                .endsWith("0 failures and 0 warnings.\n");
        assertThat(ended.status()).isZero();
        assertNothingIsLeft();
    }

    @Test
    void aFailedSelfTestPointsToItsReportAndIsClearedAway() {
        Shop.Ended ended = TestStack.withFaults(
                () -> Commands.run(TestStack.ENVIRONMENT, "doctor", "--json"),
                Fault.of("StartQueryExecution", Fault.Mode.QUERY_FAILS).times(4));

        JsonNode diagnosis = Json.read(ended.out(), JsonNode.class);
        assertThat(ended.status()).isOne();
        assertThat(diagnosis.path("healthy").asBoolean(true)).isFalse();
        assertThat(diagnosis.path("findings"))
                .filteredOn(finding -> finding.path("status").asText().equals("failed"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.path("message").asText()).startsWith("Creating a Hive table failed");
                    assertThat(finding.path("advice").asText()).contains("partita report 2");
                });
        assertNothingIsLeft();
    }

    @Test
    void anInterruptedSelfTestIsClearedAway() {
        Thread command = Thread.currentThread();
        AtomicBoolean interrupted = new AtomicBoolean();

        Shop.Ended ended = TestStack.watchingStates(
                entry -> {
                    if (entry.state().equals("ctas-tmp") && !interrupted.getAndSet(true)) {
                        command.interrupt();
                    }
                },
                () -> Commands.run(TestStack.ENVIRONMENT, "doctor"));

        assertThat(ended.err()).contains("Interrupted.");
        assertThat(ended.out()).contains("are removed").doesNotContain("Rolling that back");
        assertNothingIsLeft();
    }

    @Test
    void eachFaultOfADeploymentIsNamedWithItsRemedyAndNothingRuns() {
        AWS.athena()
                .createWorkGroup(create -> create.name("enforcing")
                        .configuration(settings -> settings.enforceWorkGroupConfiguration(true)
                                .resultConfiguration(results -> results.outputLocation("s3://lake/results/"))));
        account.status = "UPDATE_ROLLBACK_FAILED";
        account.outputs.put("Workgroup", "enforcing");
        account.outputs.put("Bucket", "gone");
        account.outputs.put("StagingDatabase", "dropped");
        account.outputs.remove("ModelStateMachineArn");

        Shop.Ended ended = account.partita("doctor");

        assertThat(ended.status()).isOne();
        assertThat(ended.out())
                .contains(
                        "UPDATE_ROLLBACK_FAILED",
                        "lacks the outputs ModelStateMachineArn",
                        "-> Turn off \"Override client-side settings\"",
                        "the bucket gone: NoSuchBucket",
                        "dropped has gone",
                        "Mend the stack first",
                        "5 failures");
    }

    @Test
    void aLowQuotaAndOneThatMayNotBeReadAreOnlyWarnings() {
        account.outputs.put("MaxQueries", "40");
        account.quotas.remove("lambda");

        Shop.Ended ended = account.partita("doctor", "--skip-self-test");

        assertThat(ended.status()).as(ended.out()).isZero();
        assertThat(ended.out())
                .contains("is 20, and maxQueries is 40", "Allow yourself servicequotas:GetServiceQuota", "2 warnings")
                .doesNotContain("self-test");
    }

    @Test
    void aProjectsMissingSourcesAndBucketsAreFailures(@TempDir Path folder) {
        new Shop(folder)
                .write("models/sources.yml", "sources:\n  - {name: absent, tables: [{name: t}]}\n")
                .model("materialized='table', external_location='s3://never-made/m'", "select 1 as id");

        Shop.Ended ended = account.partita("doctor", "--skip-self-test", "--project-dir", folder.toString());

        assertThat(ended.out())
                .contains(
                        "not find the source database absent",
                        "never-made does not exist",
                        "lake is there",
                        "2 failures");
    }

    private static void assertNothingIsLeft() {
        assertThat(CATALOG.hasDatabase(SCRATCH)).isFalse();
        for (String folder : List.of("data", "journals")) {
            assertThat(STORE.list(new S3Path(LocalNames.BUCKET, folder)))
                    .noneMatch(file -> file.path().key().contains(SCRATCH));
        }
    }
}
