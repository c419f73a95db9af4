package io.partita.simulation;

import static io.partita.sweep.Configs.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.fake.FakeAws;
import io.partita.sweep.Testbed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest extends ModelTest {
    private static final String NAME = "DBT_ENV_SECRET_KEY";

    @Test
    void anErrorThatQuotesASecretIsMaskedInEveryFileOfTheReport() {
        stack.model(TABLE + ", pre_hook=\"{{ var('key') }}\"", TWO_ROWS);

        Testbed.Ended ended =
                stack.run(request(1).with(RunOption.VARS, Map.of("n", 1, "key", "hushhush", NAME, "hushhush")));

        RunReport report = ended.report();
        assertThat(report.models().getFirst().error()).contains("mismatched input '*****'");
        assertThat(stack.store().list(report.location().parent()))
                .map(file -> new String(stack.store().read(file.path()), UTF_8))
                .hasSizeGreaterThan(2)
                .noneMatch(text -> text.contains("hushhush"));
    }

    @Test
    void aSecretThatOnlyTheProfileUsedDoesNotKeepARunFromBeingRetried() {
        stack.model(TABLE + ", pre_hook='nonsense'", TWO_ROWS);
        error(request(1).with(RunOption.VARS, Map.of("n", 1, NAME, "hushhush")));
        stack.model(TABLE, TWO_ROWS);

        run(RunRequest.of(Command.RETRY));

        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void theStatementAndTheResultOfAFailedNodeAreStoredMasked() {
        stack.model(TABLE + ", pre_hook=\"{{ var('key') }}\"", TWO_ROWS);

        stack.run(holding("hushhush"));

        assertThat(stack.store().list(new S3Path(FakeAws.SETTINGS.bucket(), "runs")))
                .filteredOn(file -> file.path().key().matches(".*(\\.sql|/results/0.json)"))
                .map(file -> new String(stack.store().read(file.path()), UTF_8))
                .hasSize(2)
                .allMatch(text -> text.contains("*****") && !text.contains("hushhush"));
    }

    @Test
    void aScheduledRunMasksWhatItsProfileRead() {
        stack.write("profiles.yml", """
                shop: {outputs: {default: {type: athena, schema: shop-db,
                  work_group: "{{ env_var('DBT_ENV_SECRET_OF_PROFILE') }}"}}}""");
        stack.model(TABLE + ", pre_hook='{{ target.work_group }}'", TWO_ROWS);

        assertThat(error(1)).contains("mismatched input '*****'");
    }

    @Test
    void theRunsOwnWarningsAreMasked() {
        stack.model(TABLE, TWO_ROWS);

        Testbed.Ended ended = stack.succeeds(holding("hushhush").with(RunOption.SELECT, List.of("m", "hushhush")));

        assertThat(ended.report().warnings()).contains("'*****' selects nothing");
    }

    @Test
    void aRefusalIsMaskedInTheReportAndInTheExecutionsCause() {
        stack.model(TABLE, TWO_ROWS);

        Testbed.Ended ended = stack.run(holding("hush\"hush").with(RunOption.THREADS, "hush\"hush"));

        assertThat(ended.report().error()).endsWith("not \"*****\"");
        assertThat(Json.read(ended.output(), JsonNode.class).path("Cause").asText())
                .endsWith("not \"*****\"");
    }

    @Test
    void aSecretThatIsCutShortIsMaskedToo() {
        stack.model(TABLE, "{{ log('x' * 980 ~ var('key'), info=true) }}" + TWO_ROWS);

        assertThat(run(holding("hushhush-hushhush-hushhush")).warnings())
                .singleElement()
                .asString()
                .endsWith("x*****...");
    }

    @Test
    void aSecretThatSpellsAStatusATimeOrTheBucketLeavesTheReportWhole() {
        stack.model(TABLE, TWO_ROWS);
        String today = stack.aws.clock.now().toString().substring(0, 10);
        String bucket = FakeAws.SETTINGS.bucket();

        RunReport report = stack.succeeds(request(1)
                        .with(
                                RunOption.VARS,
                                Map.of(
                                        "n",
                                        1,
                                        NAME,
                                        "success",
                                        NAME + 2,
                                        today,
                                        NAME + 3,
                                        bucket,
                                        NAME + 4,
                                        "execution")))
                .report();

        assertThat(report.location()).isEqualTo(RunReport.locationOf(bucket, report.run()));
        assertThat(report.models().getFirst().status()).isEqualTo(NodeReport.Status.SUCCESS);
    }

    private static RunRequest holding(String secret) {
        return request(1).with(RunOption.VARS, Map.of("n", 1, "key", secret, NAME, secret));
    }
}
