package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.ICEBERG;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.NodeReport.Status;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.Column;
import io.partita.iceberg.MetadataFiles;
import io.partita.spi.TableDefinition;
import io.partita.sweep.Testbed;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.junit.jupiter.api.Test;

/** What a run does around a node that is broken or not selected, and with a model's descriptions. */
class GraphRunTest extends ModelTest {
    private static final String ROW = "select v from unnest(array[1]) t(v)";

    private void table(String name, String sql) {
        stack.write("models/" + name + ".sql", "{{ config(" + TABLE + ") }}\n" + sql);
    }

    private static Map<String, Status> statuses(Testbed.Ended failed) {
        assertThat(failed.succeeded()).isFalse();
        return failed.report().models().stream().collect(Collectors.toMap(NodeReport::name, NodeReport::status));
    }

    @Test
    void aFailureOrARefusalSkipsOnlyItsDescendants() {
        table("broken", "select * from nope");
        table("child", "select * from {{ ref('broken') }}");
        table("grandchild", "select * from {{ ref('child') }}");
        stack.write("models/snake.py", "def model(dbt, session):\n    return None\n");
        table("m", ROW);

        assertThat(statuses(stack.run(RunRequest.of(Command.RUN))))
                .isEqualTo(Map.of(
                        "broken", Status.ERROR,
                        "child", Status.SKIPPED,
                        "grandchild", Status.SKIPPED,
                        "snake", Status.ERROR,
                        "m", Status.SUCCESS));
        assertThat(stack.catalog().tables(stack.table().database(), "")).containsOnlyKeys(stack.table());
    }

    @Test
    void aBadSnapshotIsNamedButStopsNoRun() {
        stack.write("snapshots/s.sql", "{% snapshot past %} select 1 as v {% endsnapshot %}");
        table("m", ROW);

        assertThat(stack.succeeds(RunRequest.of(Command.RUN)).report().warnings())
                .singleElement()
                .asString()
                .contains("snapshots/s.sql", "needs 'strategy'");
        assertThat(statuses(stack.run(RunRequest.of(Command.BUILD)))).containsEntry("m", Status.SUCCESS);
    }

    @Test
    void aBadSeedNamesItsPlaceAndKeepsTheOldRows() {
        stack.write("seeds/m.yml", "seeds: [{name: m, config: {column_types: {v: int}}}]");
        stack.write("seeds/m.csv", "k,v\n1,1\n");
        run(RunRequest.of(Command.SEED));
        stack.write("seeds/m.csv", "k,v\n1,1\n2,two\n");

        assertThat(error(RunRequest.of(Command.SEED))).contains("seeds/m.csv", "3", "two");

        assertThat(rows()).containsExactly("1 1");
    }

    @Test
    void orderHoldsAcrossAModelThatIsNotSelected() {
        table("z", TWO_ROWS);
        table("between", "select * from {{ ref('z') }}");
        table("m", "select * from z -- depends_on: {{ ref('between') }}");

        stack.succeeds(request(1).with(RunOption.SELECT, List.of("m", "z")));

        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void descriptionsReachTheCatalog() {
        stack.model(OVERWRITE + ", persist_docs={'relation': true, 'columns': true}", TWO_ROWS);
        stack.write("models/m.yml", """
                models:
                  - name: m
                    description: "It's\\nours"
                    columns:
                      - {name: V, description: %s}
                      - {name: k, description: key}
                      - {name: k.field, description: inner}
                      - {name: gone, description: old}
                """.formatted("x".repeat(300)));

        assertThat(run(1).warnings()).singleElement().asString().contains("does not have: gone.");

        TableDefinition table = stack.catalog().get(stack.table());
        assertThat(table.description()).isEqualTo("It's ours");
        assertThat(table.allColumns()).extracting(Column::comment).containsExactly("x".repeat(252) + "...", "key");
    }

    @Test
    void anIcebergTablesCommentsFollowTheYaml() {
        String yaml =
                "models: [{name: m, description: All of it, columns: [{name: k, description: \"%s\"}, {name: v, description: \"%s\"}]}]";
        stack.model(
                ICEBERG + APPEND
                        + ", on_schema_change='sync_all_columns', persist_docs={'relation': true, 'columns': true}",
                TWO_ROWS);
        stack.write("models/m.yml", yaml.formatted("It's the key", "A value"));
        run(1);
        stack.write("models/m.yml", yaml.formatted("The `key`", ""));

        run(2);

        TableDefinition table = stack.catalog().get(stack.table());
        assertThat(table.description()).isEqualTo("All of it");
        assertThat(table.allColumns()).extracting(Column::comment).containsExactly(null, "The `key`");
        Schema schema = new MetadataFiles(stack.store()).of(table).schema();
        assertThat(schema.findField("k").doc()).isEqualTo("The `key`");
    }
}
