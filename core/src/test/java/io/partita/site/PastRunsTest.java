package io.partita.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.NodeReport.Status;
import io.partita.api.RunReport;
import io.partita.api.Usage;
import io.partita.artifact.Artifact;
import io.partita.base.ErrorCode;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.fake.FakeAws;
import io.partita.journal.Action;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.OnRerun;
import io.partita.journal.TableJournal;
import io.partita.project.Node;
import io.partita.site.PastRuns.Run;
import io.partita.state.RunArtifacts;
import io.partita.task.ReportBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PastRunsTest {
    private static final String BUCKET = "bucket";
    private static final TableName HOURLY = new TableName("shop", "hourly");
    private static final TableName WEEKLY = new TableName("shop", "weekly");

    private final FakeAws aws = new FakeAws();
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aTableThatIsSeldomBuiltKeepsItsRunsAmongManyOthers() {
        report("sunday", "prod", Command.RUN, built(WEEKLY, 5), built(WEEKLY, 6));
        Entry.Opening opening =
                new Entry.Opening("r", Action.CREATE, null, Instant.EPOCH, List.of(), List.of(), OnRerun.REPEAT);
        new TableJournal(aws.store, BUCKET, WEEKLY, "e")
                .announce(_ -> Entry.staging(opening, new Claim("e", "arn:project:sunday")));
        for (int hour = 1; hour <= 30; hour++) {
            report("hour" + hour, "prod", Command.RUN, built(HOURLY, hour));
        }

        Map<String, List<Run>> runs = read();

        assertThat(runs.get("weekly")).singleElement().returns(11L, Run::rows).returns(1.0, Run::cost);
        assertThat(runs.get("hourly")).extracting(Run::rows).hasSize(10).startsWith(30L, 29L);
    }

    @Test
    void otherTargetsPlansAndDamagedReportsAreLeftOut() {
        ReportBuilder test = new ReportBuilder("unique", Node.Kind.TEST, null).id("unique");
        report("built", "prod", Command.BUILD, built(HOURLY, 1), test.ended(Status.SUCCESS));
        report("tested", "prod", Command.TEST, test.failed(ErrorCode.CHECK_FAILED, "a row"));
        report("pull", "ci", Command.BUILD, built(new TableName("ci", "hourly"), 2), test.ended(Status.SUCCESS));
        report("planned", "prod", Command.PLAN, built(HOURLY, 3));
        aws.store.write(RunReport.locationOf(BUCKET, "damaged"), "{".getBytes(UTF_8));

        Map<String, List<Run>> runs = read();

        assertThat(runs.get("hourly")).extracting(Run::name).containsExactly("built");
        assertThat(runs.get("unique")).extracting(Run::status).containsExactly(Status.ERROR);
        assertThat(warnings).singleElement().asString().contains("reports/damaged/report.json");
    }

    private Map<String, List<Run>> read() {
        return new PastRuns(aws.store, BUCKET, "prod", Map.of("hourly", HOURLY, "weekly", WEEKLY), warnings::add)
                .read();
    }

    private static NodeReport built(TableName table, long rows) {
        return new ReportBuilder(table.table(), Node.Kind.MODEL, table)
                .id(table.table())
                .rows(rows)
                .usage(new Usage(1, 100, 0.5))
                .ended(Status.SUCCESS);
    }

    private void report(String run, String target, Command command, NodeReport... nodes) {
        aws.clock.sleep(Duration.ofHours(1));
        S3Path path = RunReport.locationOf(BUCKET, run);
        aws.store.writeJson(
                path,
                new RunReport(
                        1,
                        run,
                        command,
                        true,
                        aws.clock.now(),
                        1,
                        Usage.NONE,
                        null,
                        List.of(nodes),
                        List.of(),
                        null,
                        path));
        aws.store.writeJson(
                RunArtifacts.pathOf(BUCKET, run, Artifact.RUN_RESULTS), Map.of("args", Map.of("target", target)));
    }
}
