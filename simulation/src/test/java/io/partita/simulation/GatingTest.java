package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.TableName;
import io.partita.sweep.Testbed;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which rows a data test reads, and what its failure holds back. */
class GatingTest extends ModelTest {
    private static final String K_IS_UNIQUE = "columns: [{name: k, data_tests: [unique]}]";

    private Testbed.Ended start(Command command, int n) {
        return stack.run(RunRequest.of(command).with(RunOption.VARS, Map.of("n", n)));
    }

    private void succeeds(Command command, int n) {
        assertThat(start(command, n)).matches(Testbed.Ended::succeeded);
    }

    private NodeReport afterFailing(Command command, int n, String node) {
        Testbed.Ended ended = start(command, n);
        assertThat(ended.succeeded()).isFalse();
        return ended.report().models().stream()
                .filter(report -> report.name().equals(node))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void anOverwriteIsTestedWithoutTheRowsThatItReplaces() {
        stack.write("models/m.yml", "models: [{name: m, " + K_IS_UNIQUE + "}]");
        stack.write("tests/at_most_three.sql", "select count(*) as n from {{ ref('m') }} having count(*) > 3");
        stack.model(OVERWRITE, TWO_ROWS);
        succeeds(Command.BUILD, 1);
        succeeds(Command.BUILD, 2);

        assertThat(afterFailing(Command.BUILD, 3, "at_most_three").error()).contains("n=4");

        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
    }

    @Test
    void aFailingTestOfASourceStopsTheModelsThatReadIt() {
        stack.sql("create table src with (external_location = '%s') as select * from (values 1, 1) t(k)"
                .formatted(stack.root().resolve("raw")));
        stack.write(
                "models/sources.yml",
                "sources: [{name: raw, schema: shop-db, tables: [{name: src, " + K_IS_UNIQUE + "}]}]");
        stack.model(TABLE, "select * from {{ source('raw', 'src') }}");
        stack.write("models/other.sql", "{{ config(" + TABLE + ") }}" + TWO_ROWS);

        assertThat(afterFailing(Command.BUILD, 1, "m").status()).isEqualTo(NodeReport.Status.SKIPPED);

        assertThat(stack.catalog().tables("shop-db", "").keySet())
                .extracting(TableName::table)
                .containsExactlyInAnyOrder("other", "src");
    }

    @Test
    void runSkipsTheTestsAndTestReadsTheLiveTable() {
        stack.write("models/m.yml", "models: [{name: m, " + K_IS_UNIQUE + "}]");
        stack.model(APPEND, TWO_ROWS);
        succeeds(Command.RUN, 1);
        succeeds(Command.TEST, 0);
        succeeds(Command.RUN, 2);

        assertThat(afterFailing(Command.TEST, 0, "unique_m_k"))
                .extracting(NodeReport::rows, NodeReport::queries)
                .containsExactly(1L, 2);
    }
}
