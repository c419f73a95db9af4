package io.partita.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.fake.FakeAws;
import io.partita.project.Choice;
import io.partita.project.ProjectBundle;
import io.partita.table.LiveWarehouse;
import io.partita.task.SampleRun;
import io.partita.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskGraphTest {
    @TempDir
    Path folder;

    private final FakeAws aws = new FakeAws();

    @BeforeEach
    void aChainOfThreeModels() throws IOException {
        write("dbt_project.yml", "name: shop\nprofile: shop\n");
        write(
                "profiles.yml",
                "shop: {target: dev, outputs: {dev: {type: athena, database: awsdatacatalog, schema: db}}}");
        write("models/a.sql", "select 1 as id");
        write("models/b.sql", "select * from {{ ref('a') }}");
        write("models/c.sql", "select * from {{ ref('b') }}");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private List<Task> tasks(String input) {
        Project project = Project.load(ProjectBundle.pack(folder, folder, null, Map.of(), Map.of()), Map.of());
        RunRequest request = RunRequests.parse(Json.read(input, JsonNode.class), "s3://b/p.zip");
        RunContext context = new RunContext(
                new LiveWarehouse(aws.catalog, _ -> {
                    throw new PartitaException("No query can run");
                }),
                "id",
                aws.clock.now(),
                false,
                Map.of(),
                null,
                _ -> {});
        return new TaskGraph(
                        project,
                        request,
                        new MicrobatchPeriods(aws.store, "stack", project, request, context, "run", Optional.empty()))
                .tasks(project.select(project.selection(new Choice(request.select(), request.exclude()))));
    }

    @Test
    void aModelWaitsForItsAncestorsThroughThoseThatAreNotSelected() {
        assertThat(tasks("{\"exclude\": \"b\"}"))
                .extracting(Task::name, Task::needs)
                .containsExactly(tuple("a", List.of()), tuple("c", List.of(0)));
    }

    @Test
    void aTestOfTwoModelsGatesTheOneThatIsBuiltLast() throws IOException {
        write("tests/same.sql", "select * from {{ ref('a') }} except select * from {{ ref('c') }}");

        assertThat(tasks("{}"))
                .extracting(Task::name, task -> task.tests().size())
                .containsExactly(tuple("a", 0), tuple("b", 0), tuple("c", 1));
    }

    @Test
    void theTestsOfOneTableShareATask() throws IOException {
        write("models/tests.yml", """
        sources: [{name: raw, tables: [{name: log, columns: [{name: id, data_tests: [unique, not_null]}]}]}]
        models:
          - {name: a, columns: [{name: id, data_tests: [unique, not_null]}]}
          - {name: b, columns: [{name: id, data_tests: [unique]}]}
        """);
        write("models/a.sql", "select * from {{ source('raw', 'log') }}");

        assertThat(tasks("{\"select\": \"resource_type:test\"}"))
                .extracting(Task::name, task -> task.tests().size())
                .containsExactlyInAnyOrder(
                        tuple("tests of raw.log", 2), tuple("tests of a", 2), tuple("unique_b_id", 1));
        assertThat(tasks("{\"select\": \"+a\"}"))
                .extracting(Task::name, Task::needs)
                .containsExactly(tuple("tests of raw.log", List.of()), tuple("a", List.of(0)));
    }

    @Test
    void aClosingHookFollowsEveryTaskButNeedsNone() throws IOException {
        write("dbt_project.yml", "name: shop\nprofile: shop\non-run-end: select 1\n");

        assertThat(tasks("{}").getLast())
                .extracting(Task::needs, Task::follows)
                .containsExactly(List.of(), List.of(0, 1, 2));
    }

    @Test
    void periodsRunInTurnWithTheHooksAroundThemAll() throws IOException {
        write("models/a.sql", """
                {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='d',
                          batch_size='day', begin='2024-01-01', partitioned_by=['d'], post_hook='select 1') }}
                select 1 as id, date '2024-01-01' as d""");

        List<Task> tasks =
                tasks("{\"exclude\": \"c\", \"eventTimeStart\": \"2024-01-01\", \"eventTimeEnd\": \"2024-01-03\"}");

        assertThat(tasks)
                .extracting(Task::needs, Task::hooks)
                .containsExactly(
                        tuple(List.of(), new Task.Hooks(true, false)),
                        tuple(List.of(0), new Task.Hooks(false, true)),
                        tuple(List.of(1), new Task.Hooks(true, false)));
    }

    private List<Task> fourPeriods(String config, String sql) throws IOException {
        write(
                "models/a.sql",
                "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='d', batch_size='day', begin='2024-01-01', partitioned_by=['d']%s) }} %s"
                        .formatted(config, sql));
        return tasks("{\"exclude\": \"c\", \"eventTimeStart\": \"2024-01-01\", \"eventTimeEnd\": \"2024-01-05\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                          | select 1                              | [[], [0], [0], [0], [1, 2, 3]]
            ", post_hook='select 1'"    | select 1                              | [[], [0], [0], [1, 2], [3]]
            ", concurrent_batches=false" | select 1                             | [[], [0], [1], [2], [3]]
            ""                          | select * from {{ this }}              | [[], [0], [1], [2], [3]]
            ", concurrent_batches=true" | select * from db.a                    | [[], [0], [1], [2], [3]]
            ""                          | select {{ is_incremental() }}         | [[], [0], [1], [2], [3]]
            ""                          | select {{ run_query('select 1') }}    | [[], [0], [1], [2], [3]]
            ", concurrent_batches=true" | select {{ run_query('select 1') }}    | [[], [0], [0], [0], [1, 2, 3]]
            ", table_type='iceberg', unique_key='id'" | select 1                | [[], [0], [1], [2], [3]]
            """)
    void periodsThatDoNotReadTheirTableRunSideBySideOnceItIsThere(String config, String sql, String needs)
            throws IOException {
        assertThat(fourPeriods(config, sql).stream().map(Task::needs).toList()).hasToString(needs);
    }

    @Test
    void theFirstPeriodOfATableThatIsThereGoesAloneOnlyForItsPreHook() throws IOException {
        aws.catalog.createDatabaseIfAbsent("db");
        aws.catalog.createIfAbsent(new TableName("db", "a"), SampleRun.DEFINITION);

        assertThat(fourPeriods("", "select 1"))
                .extracting(Task::stagesAhead)
                .containsExactly(true, true, true, true, false);
        assertThat(fourPeriods(", pre_hook='select 1'", "select 1"))
                .extracting(Task::stagesAhead)
                .containsExactly(false, true, true, true, false);
    }
}
