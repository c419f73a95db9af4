package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.LocalNames;
import io.partita.e2e.iam.Need;
import io.partita.e2e.iam.PermissionCheck;
import io.partita.e2e.iam.Policies;
import io.partita.e2e.iam.Recording;
import io.partita.e2e.iam.Template;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Shows that the check which follows every test can fail. */
class LeastPrivilegeTest extends ShopTest {
    private static Recording record() {
        return new Recording(TestStack.STACK, TestStack.STORE);
    }

    @Test
    void theCheckFollowsEveryTest() {
        assertThat(PermissionCheck.isActive()).isTrue();
    }

    @Test
    void aStatementThatIsRemovedIsMissed() {
        shop.source("src", "select 1 v, 1 k").model(APPEND + BY_K, "select * from {{ source('raw', 'src') }}");
        try (Recording recording = record()) {
            shop.run();
            shop.run();
            List<Need> needs = recording.take();
            Policies policies = Policies.ofPipeline(Template.get());

            assertThat(recording.denied(needs, policies)).isEmpty();
            List<Need> planning = recording.denied(needs, policies.without("plan-run", "s3:PutObject"));
            String put = "plan-run needs s3:PutObject on arn:aws:s3:::partita-local/";
            assertThat(planning)
                    .map(need -> need.toString().replaceFirst("/(latest/.*|[^/]+)/(?=[^/]+$)", "/../"))
                    .containsOnly(
                            put + "runs/../invocation.json",
                            put + "reports/../manifest.json",
                            put + "reports/../last-begun.json");
            assertThatThrownBy(() -> PermissionCheck.refuse(planning, "someTest"))
                    .hasMessageContainingAll("someTest", planning.getFirst().toString());
            assertThat(recording.denied(needs, policies.without("ctas-tmp", "s3:GetObject")))
                    .map(Need::toString)
                    .anyMatch(
                            need -> need.startsWith("ctas-tmp, through Athena, needs s3:GetObject on arn:aws:s3:::lake/"
                                    + shop.database + "/raw/src/"));
            assertThat(recording.denied(needs, policies.without("delete-overlapping-partitions", "s3:GetObject")))
                    .as("the source of a copy")
                    .anyMatch(need -> need.resource().contains(shop.dataDir.key()));
            assertThat(recording.denied(needs, policies.without("partita-model", "lambda:InvokeFunction")))
                    .anyMatch(need -> need.resource().endsWith(":function:finish"));
        }
    }

    @Test
    void aRightHoldsOnlyWhereTheProjectWrites() {
        try (Recording recording = record()) {
            shop.model(TABLE, "select 1 as v").run();
            recording.take();
            String files = "arn:aws:s3:::lake/" + shop.database;
            String table = "arn:aws:glue:us-east-1:000000000000:table/" + shop.database;
            List<Need> inside = List.of(
                    publishing("s3:PutObject", files + "/data/f"), publishing("glue:UpdateTable", table + "/t"));
            List<Need> outside = List.of(
                    publishing("s3:PutObject", files + "/data2/f"),
                    publishing("s3:PutObject", "arn:aws:s3:::partita-local/projects/p.zip"),
                    publishing("glue:UpdateTable", table + "_other/t"),
                    new Need(Set.of("ctas-tmp"), true, "s3:PutObject", files + "/raw/f"));
            Policies policies = Policies.ofPipeline(Template.get());

            assertThat(recording.denied(inside, policies)).isEmpty();
            assertThat(recording.denied(outside, policies)).isEqualTo(outside);
        }
    }

    @Test
    void theOperatorsPolicyCoversTheCommandLine() {
        shop.source("src", "select 1 v, 1 k").model(OVERWRITE, "select * from {{ source('raw', 'src') }}");
        try (Recording recording = record()) {
            shop.succeeds("build");
            for (String command : List.of("history m", "plan --count", "report", "run", "rollback m")) {
                shop.succeeds(command.split(" "));
            }
            assertThat(Commands.run(TestStack.ENVIRONMENT, "compile", "--project-dir", shop.folder.toString())
                            .status())
                    .isZero();
            shop.succeeds("sql", "select * from m join src using (k)");
            shop.model(OVERWRITE, "select nope as v, 1 as k").fails("run");
            // On AWS the command line makes no buckets.
            List<Need> needs = recording.take().stream()
                    .filter(need -> !need.action().equals("s3:CreateBucket"))
                    .toList();

            assertThat(needs)
                    .anyMatch(need -> need.throughAthena() && need.callers().equals(Set.of(LocalNames.ACCESS_KEY)));
            PermissionCheck.refuse(recording.denied(needs, Policies.ofOperator(Template.get())), "the command line");
        }
    }

    private static Need publishing(String action, String resource) {
        return new Need(Set.of("delete-overlapping-partitions"), false, action, resource);
    }
}
