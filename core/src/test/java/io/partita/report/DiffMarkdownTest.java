package io.partita.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeDiff;
import io.partita.api.NodePlan;
import io.partita.api.NodeReport;
import io.partita.api.RunReport;
import io.partita.api.Usage;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.project.Node;
import io.partita.task.ReportBuilder;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffMarkdownTest {
    private static final String TEXT = "</code><img src=x> [a](b) `c` *d* _e_ | @all #1 &amp; \\ https://f\n# g";

    private static String markdown(int models, String text) {
        NodeDiff diff = new NodeDiff(
                2L,
                2,
                List.of(text),
                new NodeDiff.Rows(1, List.of(text)),
                NodeDiff.Rows.NONE,
                1L,
                List.of(new NodeDiff.ChangedColumn(text, 1, List.of(new NodeDiff.Example(text, text, text)))),
                List.of(new NodeDiff.SchemaChange(text, text, text)),
                new NodePlan.Partitions(1, List.of(text)));
        NodePlan plan = new NodePlan(
                "rebuild", null, "hive", List.of(), null, null, List.of(), null, diff, List.of(text), List.of(text));
        List<NodeReport> nodes = IntStream.range(0, models)
                .mapToObj(number -> new ReportBuilder("m", Node.Kind.MODEL, new TableName("db", text))
                        .id("model.p.m" + number)
                        .plan(plan)
                        .ended(NodeReport.Status.SUCCESS))
                .toList();
        return DiffMarkdown.of(new RunReport(
                1,
                "run",
                Command.PLAN,
                true,
                Instant.EPOCH,
                0,
                Usage.NONE,
                null,
                nodes,
                models == 0 ? List.of(text) : List.of(),
                models == 0 ? text : null,
                new S3Path("b", "report.json")));
    }

    @Test
    void usersTextStaysText() {
        String escaped =
                "&#60;/code&#62;&#60;img src=x&#62; &#91;a&#93;(b) &#96;c&#96; &#42;d&#42; &#95;e&#95; &#124; &#64;all &#35;1 "
                        + "&#38;amp; &#92; https&#58;//f&#92;n&#35; g";

        assertThat(markdown(1, TEXT)).isEqualTo(markdown(1, "user_text").replace("user_text", escaped));
    }

    @Test
    void aDiffThatWasCutShortOrSelectedNothingSaysSoFirst() {
        assertThat(markdown(0, "@all"))
                .containsSubsequence(
                        "**The diff failed:** <code>&#64;all</code>",
                        "Warning: <code>&#64;all</code>",
                        "Without any difference");
    }

    @Test
    void aLongDiffStillFitsAComment() {
        assertThat(markdown(500, "a")).hasSizeLessThan(65_536).contains("The rest is left out");
    }
}
