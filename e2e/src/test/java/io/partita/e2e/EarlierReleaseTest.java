package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.partita.api.RunReport;
import io.partita.base.S3Path;
import io.partita.local.s3.Backdating;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Goes on from the tables, journals, plans and report that release 0.1.0 stored. The folder's README says how. */
class EarlierReleaseTest {
    private static final Path STORED = Path.of("src/test/resources/release-0.1.0");
    private static final String DATABASE = "kept";
    private static final String LAST_RUN = "20261230-001226-de814a2e";
    private static final List<String> MODELS = List.of("appended", "merged", "overwritten");

    @Test
    void itsRunsAreReportedFinishedRolledBackAndBuiltOn(@TempDir Path folder) throws IOException {
        restoreObjects();
        restoreCatalog();
        assertThat(rows()).containsExactly("1:1 2:1 2:2 3:2", "1:1 2:2 3:2", "1:1 2:2");

        assertThat(partita("report", LAST_RUN, "--json").report().models())
                .map(node -> node.name() + " " + node.status() + " " + node.rows())
                .containsExactly("appended success 2", "merged success 2", "overwritten error 0");
        partita("report", LAST_RUN, "--output", folder.resolve("page.html").toString());
        assertThat(folder.resolve("page.html")).content().contains(LAST_RUN);
        assertThat(history("overwritten")).containsExactly("tuesday overwrite publishing", "monday create published");

        // The run key keeps the two tables that had published from changing, and the third has its publish finished.
        RunReport again = partita("run", "--json", "--vars", "{n: 2}", "--run-key", "tuesday")
                .report();
        assertThat(again.total().queries()).isZero();
        assertThat(rows()).containsExactly("1:1 2:1 2:2 3:2", "1:1 2:2 3:2", "1:1 2:2 3:2");

        MODELS.forEach(model -> partita("rollback", model));
        assertThat(rows()).containsExactly("1:1 2:1", "1:1 2:1", "1:1 2:1");

        partita("run", "--vars", "{n: 2}", "--run-key", "wednesday");
        assertThat(rows()).containsExactly("1:1 2:1 2:2 3:2", "1:1 2:2 3:2", "1:1 2:2 3:2");
        assertThat(history("merged"))
                .containsExactly("wednesday merge published", "tuesday merge rolled back", "monday create published");
    }

    /** A rollback takes a file that is newer than the plan for another writer's, so the times are restored too. */
    private static void restoreObjects() throws IOException {
        for (String line : Files.readAllLines(STORED.resolve("objects.txt"))) {
            String[] timeAndKey = line.split(" ", 2);
            S3Path path = S3Path.parse("s3://" + timeAndKey[1]);
            TestStack.STORE.write(path, Files.readAllBytes(STORED.resolve("s3").resolve(timeAndKey[1])));
            Backdating.set(TestStack.STACK, path, Instant.parse(timeAndKey[0]));
        }
    }

    private static void restoreCatalog() throws IOException {
        ObjectMapper glue = JsonMapper.builder()
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
                .build();
        TestStack.CATALOG.createDatabaseIfAbsent(DATABASE);
        for (JsonNode entry : glue.readTree(STORED.resolve("glue.json").toFile())) {
            TableInput table = glue.convertValue(entry.get("table"), TableInput.serializableBuilderClass())
                    .build();
            TestStack.AWS
                    .glue()
                    .createTable(create -> create.databaseName(DATABASE).tableInput(table));
            for (JsonNode stored : entry.get("partitions")) {
                PartitionInput partition = glue.convertValue(stored, PartitionInput.serializableBuilderClass())
                        .build();
                TestStack.AWS
                        .glue()
                        .createPartition(create -> create.databaseName(DATABASE)
                                .tableName(table.name())
                                .partitionInput(partition));
            }
        }
    }

    private static Shop.Ended partita(String... arguments) {
        Map<String, String> environment = new HashMap<>(TestStack.ENVIRONMENT);
        environment.put("DBT_PROJECT_DIR", STORED.resolve("project").toString());
        Shop.Ended ended = Commands.run(environment, arguments);
        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        return ended;
    }

    private static List<String> history(String model) {
        return partita("history", model, "--json", "--vars", "{n: 0}").node(model).history().stream()
                .map(run -> run.runKey() + " " + run.action() + " " + run.state())
                .toList();
    }

    /** For each model, its rows as "k:v". */
    private static List<String> rows() {
        return MODELS.stream()
                .map(model -> String.join(
                        " ", TestStack.sql("select format('%d:%d', k, v) from " + model + " order by 1", DATABASE)))
                .toList();
    }
}
