package io.partita.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.NodeReport.Status;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.TableName;
import io.partita.fake.FakeAws;
import io.partita.journal.JournalFolders;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.sweep.Testbed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps a table from being reused. The model m reads src, which has the partitions 1, 2 and 3. */
class ReuseTest {
    private static final String HIVE = "materialized='table', partitioned_by=['k']";
    private static final String ICEBERG = HIVE + ", table_type='iceberg'";
    private static final String APPEND = "materialized='incremental', incremental_strategy='append'";
    private static final String PROJECTED =
            ", table_properties={'projection.enabled': true, 'projection.k.type': 'integer', 'projection.k.range': '0,9'}";
    private static final String COPY = "select v, k from src";
    private static final RunRequest REUSE = RunRequest.of(Command.BUILD).with(RunOption.REUSE, true);

    private final Simulation bed = new Simulation();
    private final Partitions source =
            bed.catalog().partitionsOf(new TableName(bed.table().database(), "src"));

    @BeforeEach
    void createSource() {
        bed.sql(
                "create table src with (external_location = '%s', partitioned_by = array['k']) as select 1 as v, k from unnest(array[1, 2, 3]) t(k)"
                        .formatted(bed.root().resolve("raw").folderUri()));
    }

    @ParameterizedTest
    @ValueSource(strings = {HIVE, ICEBERG})
    void replacesAddsAndRemovesOnlyTheChangedPartitions(String config) {
        build(config, COPY);
        bed.sql("insert into src (v, k) values (2, 1), (2, 4)");
        source.unregister(List.of(List.of("2")));

        assertThat(run())
                .extracting(
                        NodeReport::rows,
                        NodeReport::partitionsCreated,
                        NodeReport::partitionsReplaced,
                        NodeReport::partitionsRemoved)
                .containsExactly(3L, 1, 1, 1);
        assertThat(bed.rows()).containsExactly("1 1", "1 2", "3 1", "4 2");
        assertThat(run().status()).isEqualTo(Status.REUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {HIVE, ICEBERG})
    void aRollbackUndoesTheRewrittenPartitionsAndTheNextRunBuildsThemAgain(String config) {
        build(config, COPY);
        bed.sql("insert into src (v, k) values (2, 1)");
        source.unregister(List.of(List.of("2")));
        run();

        bed.succeeds(Testbed.request(Command.ROLLBACK, 0));
        assertThat(bed.rows()).containsExactly("1 1", "2 1", "3 1");

        assertThat(run().message()).contains("its table has changed");
        assertThat(bed.rows()).containsExactly("1 1", "1 2", "3 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {HIVE, ICEBERG})
    void anotherWritersRowsAreNotTakenForTheModelsEvenJustAfterThePublish(String config) {
        build(config, COPY);
        for (int k : List.of(1, 3)) {
            bed.sql("insert into src (v, k) values (2, 1)");
            once(
                    (operation, target) ->
                            operation.matches("UpdateTable|BatchUpdatePartition") && target.endsWith(".m"),
                    () -> bed.sql("insert into m (v, k) values (99, %s)".formatted(k)));

            assertThat(run().message()).contains("its table has changed");
            assertThat(bed.rows()).isEqualTo(bed.sql("select k, v from src order by k, v"));
        }
    }

    @Test
    void anInputThatChangesDuringTheQueryCountsAsChangedEvenIfItChangesBack() {
        bed.model(HIVE, COPY);
        List<Partition> second = List.copyOf(source.find(List.of(List.of("2"))).values());
        once((_, target) -> target.endsWith("/reuse.json"), () -> source.unregister(List.of(List.of("2"))));
        assertThat(bed.rows()).containsExactly("1 1", "3 1");

        source.create(second);

        assertThat(run().rows()).isOne();
        assertThat(bed.rows()).containsExactly("1 1", "2 1", "3 1");
    }

    @Test
    void anAppendIsReusedOnlyOnceItHasAddedNothing() {
        build(APPEND, COPY);
        run();
        assertThat(run().message()).contains("it adds to its table");
        assertThat(bed.rows()).hasSize(9);

        bed.model(APPEND, COPY + " where v > 1");
        assertThat(run().status()).isEqualTo(Status.SUCCESS);
        assertThat(run().status()).isEqualTo(Status.REUSED);

        bed.sql("insert into src (v, k) values (2, 1)");
        run();
        run();
        assertThat(bed.rows()).hasSize(11);
    }

    @Test
    void whatAMergesConditionsReadIsAnInput() {
        String merge = "materialized='incremental', table_type='iceberg', incremental_strategy='merge', unique_key='k'";
        createUnpartitioned("allowed");
        build(merge + ", insert_condition='src.k in (select k from allowed)'", COPY);
        bed.sql("insert into src (v, k) values (1, 4)");
        run();
        assertThat(run().status()).isEqualTo(Status.REUSED);
        assertThat(bed.rows()).hasSize(3);

        bed.sql("insert into allowed (k) values (4)");
        assertThat(run().message()).contains("allowed has changed");
        assertThat(bed.rows()).endsWith("4 1");

        assertThat(build(merge + ", insert_condition='now() is not null'", COPY).message())
                .contains("it depends on now");
    }

    @Test
    void theRunsFullRefreshBuildsEvenATableThatIsConfiguredAgainstIt() {
        build(HIVE + ", full_refresh=false", COPY);

        assertThat(run(REUSE.with(RunOption.FULL_REFRESH, true)).message()).endsWith("it is a full refresh");

        build(HIVE + ", full_refresh=true", COPY);
        assertThat(run().message()).endsWith("its config has full_refresh=true");
    }

    @Test
    void aProjectedInputIsFollowedByTheFoldersOfItsFiles() {
        TableName src = new TableName(bed.table().database(), "src");
        bed.catalog()
                .update(
                        src,
                        bed.catalog()
                                .get(src)
                                .withParameter("projection.enabled", "true")
                                .withParameter("projection.k.type", "integer")
                                .withParameter("projection.k.range", "0,9"),
                        null);
        build(HIVE, COPY);
        bed.sql("insert into src (v, k) values (2, 1), (2, 4)");
        source.unregister(List.of(List.of("1"), List.of("4")));
        bed.store()
                .delete(bed.store()
                        .list(bed.root().resolve("raw/k=2"))
                        .map(ObjectStore.Listed::path)
                        .toList());

        assertThat(run().message()).isEqualTo("overwrite: shop-db.src has changed in 3 partitions");
        assertThat(bed.rows()).containsExactly("1 1", "1 2", "3 1", "4 2");
        assertThat(run().status()).isEqualTo(Status.REUSED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "materialized='table'",
                "materialized='incremental'",
                "materialized='incremental', meta={'projection_copy_mb': 0}"
            })
    void aProjectedModelIsReusedUnlessAnotherWriterHasComeJustAfterItsPublish(String config) {
        build(config + ", partitioned_by=['k']" + PROJECTED, COPY + " where k > 0");
        source.unregister(List.of(List.of("3")));
        run();
        assertThat(run().status()).isEqualTo(Status.REUSED);

        bed.sql("insert into src (v, k) values (2, 1)");
        bed.onEntering("finish", () -> bed.sql("insert into m (v, k) values (99, 1)"), this::run);
        assertThat(bed.rows()).contains("1 99");

        run();
        assertThat(bed.rows()).startsWith("1 1", "1 2", "2 1");
    }

    @Test
    void aRunSaysWhyMoreThanTheChangedPartitionsIsBuilt() {
        createUnpartitioned("flat");
        Map<String, String> models = Map.of(
                "plain", "{{ config(materialized='table') }} " + COPY,
                "projected", "{{ config(" + HIVE + PROJECTED + ") }} " + COPY,
                "single", "{{ config(" + HIVE + ") }} " + COPY + " where k = 1",
                "mixed", "{{ config(" + HIVE + ") }} " + COPY + " where k in (select k from flat)",
                "child", "{{ config(" + HIVE + ") }} select v, k from {{ ref('plain') }}");
        models.forEach((name, sql) -> bed.write("models/" + name + ".sql", sql));
        bed.succeeds(REUSE);
        bed.sql("insert into src (v, k) values (2, 1)");
        bed.sql("insert into flat (k) values (2)");

        assertThat(bed.succeeds(REUSE).report().models())
                .map(node -> node.name() + ": " + node.message().replaceAll("^rebuild: |shop-db\\.", ""))
                .containsExactlyInAnyOrder(
                        "plain: src has changed in 1 partition; it is built whole because of its lack of partitioned_by",
                        "projected: src has changed in 1 partition; it is built whole because of its partition projection",
                        "single: src has changed in 1 partition; that leaves no partition to keep",
                        "mixed: flat has changed and has no partitions, src has changed in 1 partition",
                        "child: plain has changed and has no partitions");
    }

    @Test
    void aDeferredParentIsAnInputUntilItIsBuiltHere() {
        bed.write("models/parent.sql", "{{ config(" + HIVE + ") }} " + COPY.replace("src", "\"shop-db\".src"));
        bed.model(HIVE, "select v, k from {{ ref('parent') }}");
        RunRequest deferring = REUSE.with(RunOption.SELECT, List.of("m"))
                .with(RunOption.DEFER, true)
                .with(RunOption.STATE, "run:" + bed.succeeds(REUSE).report().run());
        bed.write("dbt_project.yml", "name: shop\nconfig-version: 2\nprofile: shop\nmodels: {+schema: dev}");
        String rows = "select k, v from \"shop-db_dev\".m order by k, v";
        run(deferring);
        assertThat(run(deferring).status()).isEqualTo(Status.REUSED);

        bed.sql("insert into parent (v, k) values (2, 1)");
        assertThat(run(deferring).partitionsReplaced()).isOne();
        assertThat(bed.sql(rows)).containsExactly("1 1", "1 2", "2 1", "3 1");

        bed.succeeds(REUSE.with(RunOption.SELECT, List.of("parent")));
        run(deferring);
        assertThat(bed.sql(rows)).containsExactly("1 1", "2 1", "3 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive", "iceberg"})
    void aLoadAlwaysRunsAndItsChildFollowsThePartitionsThatItAdds(String type) {
        bed.write("loads/loaded.yml", """
                in: {type: s3, bucket: lake, path_prefix: shop/in/, incremental: true}
                out: {type: athena, table: loaded, mode: append, range_partitioning: {field: k, range: {start: 0, end: 9, interval: 1}}}
                """);
        bed.write("models/loaded.yml", "models: [{name: loaded, config: {table_type: %s}}]".formatted(type));
        bed.store().write(bed.root().resolve("in/a.csv"), "k,v\n1,1\n2,1\n".getBytes(UTF_8));
        build(HIVE, "select v, k from {{ ref('loaded') }}");
        assertThat(run().status()).isEqualTo(Status.REUSED);

        bed.store().write(bed.root().resolve("in/b.csv"), "k,v\n2,2\n".getBytes(UTF_8));

        assertThat(run().message()).contains("loaded has changed in 1 partition");
        assertThat(bed.rows()).containsExactly("1 1", "2 1", "2 2");
    }

    @Test
    void aSnapshotAlwaysRunsAndItsChildSeesItsNewVersions() {
        bed.write("snapshots/kept.sql", """
                {% snapshot kept %}{{ config(strategy='check', unique_key='k', check_cols=['v'], updated_at='v') }}
                select v, k from src {% endsnapshot %}""");
        build(HIVE, "select v, k from {{ ref('kept') }}");
        bed.sql("insert into src (v, k) values (2, 4)");

        assertThat(run().message()).contains("kept has changed");
        assertThat(bed.rows()).containsExactly("1 1", "2 1", "3 1", "4 2");
    }

    @Test
    void aSeedIsReadAgainWhenItsFileOrItsTableHasChanged() {
        bed.write("seeds/m.csv", "k,v\n1,1\n");
        run();
        assertThat(run().status()).isEqualTo(Status.REUSED);

        bed.write("seeds/m.csv", "k,v\n1,2\n");
        run();
        bed.sql("insert into m (k, v) values (9, 9)");
        run();

        assertThat(bed.rows()).containsExactly("1 2");
    }

    @Test
    void aTestThatHasPassedRunsAgainToStoreItsFailures() {
        bed.write(
                "tests/positive.sql",
                "{{ config(warn_if='> 0', error_if='> 0') }} select v, k from {{ ref('m') }} where v < 0");
        build(HIVE, COPY);
        assertThat(bed.succeeds(REUSE).report().models()).allMatch(node -> node.status() == Status.REUSED);

        for (int time = 0; time < 2; time++) {
            assertThat(bed.succeeds(REUSE.with(RunOption.STORE_FAILURES, true))
                            .report()
                            .models())
                    .map(NodeReport::status)
                    .containsExactly(Status.REUSED, Status.SUCCESS);
        }
        assertThat(bed.sql("select count(*) from \"shop-db_dbt_test__audit\".positive"))
                .containsExactly("0");
    }

    @Test
    void aModelWithAHookRunsEveryTime() {
        build(
                HIVE + ", post_hook='insert into src (v, k) values (5, 5)'",
                "select 1 as v, k from unnest(array[1]) t(k)");

        assertThat(run().message()).endsWith("it has hooks");
        assertThat(bed.sql("select count(*) from src where k = 5")).containsExactly("2");
    }

    @Test
    void aTemplatesQueryRunsEveryTimeAndItsAnswerIsPartOfTheSql() {
        build(
                HIVE,
                "select {{ run_query('select max(k) from src').rows[0][0] if execute }} as v, k from unnest(array[1]) t(k)");
        assertThat(run()).extracting(NodeReport::status, NodeReport::queries).containsExactly(Status.REUSED, 1);

        bed.sql("insert into src (v, k) values (1, 8)");
        run();
        assertThat(bed.rows()).containsExactly("1 8");
    }

    @Test
    void aTrialAFullRefreshAndNewSettingsBuildAgain() {
        build(HIVE, COPY);

        assertThat(run(REUSE.with(RunOption.EMPTY, true)).message()).contains("trial");
        assertThat(run().message()).contains("its table has changed");
        assertThat(run(REUSE.with(RunOption.FULL_REFRESH, true)).message()).contains("full refresh");
        assertThat(build(HIVE + ", meta={'retain_hours': 48}", COPY).status()).isEqualTo(Status.REUSED);
        assertThat(build(ICEBERG, COPY).message()).contains("settings");
    }

    @Test
    void aDamagedRecordCostsOneBuild() {
        build(HIVE, COPY);
        bed.store()
                .write(
                        new JournalFolders(FakeAws.SETTINGS.bucket())
                                .of(bed.table())
                                .resolve("built-from.json"),
                        "{\"form".getBytes(UTF_8));

        assertThat(run().message()).contains("no record");
        assertThat(run().status()).isEqualTo(Status.REUSED);
    }

    @Test
    void whatIsCurrentCostsNoExecutionEvenBehindSomethingThatRuns() {
        bed.write(
                "dbt_project.yml",
                "name: shop\nconfig-version: 2\nprofile: shop\non-run-start: select 1 as n from src");
        bed.write("models/child.sql", "{{ config(materialized='table') }} select v from {{ ref('m') }}");
        build(HIVE, COPY);

        assertThat(bed.succeeds(REUSE).report().models())
                .filteredOn(node -> node.status() == Status.REUSED && node.startedAt() == null)
                .map(NodeReport::name)
                .containsExactly("m", "child");
    }

    @Test
    void aReusedTablesOldFilesStillExpire() {
        build(HIVE, COPY);
        bed.sql("insert into src (v, k) values (2, 1)");
        run();
        assertThat(bed.files()).hasSize(4);
        bed.letPass(Duration.ofHours(25));

        assertThat(run().status()).isEqualTo(Status.REUSED);
        assertThat(bed.files()).hasSize(3);
        assertThat(run().startedAt()).isNull();
    }

    private void createUnpartitioned(String name) {
        bed.sql("create table %s with (external_location = '%s') as select k from unnest(array[1]) t(k)"
                .formatted(name, bed.root().resolve(name).folderUri()));
    }

    /** Runs the project, and does something just after the first change of some kind. */
    private void once(BiPredicate<String, String> moment, Runnable deed) {
        AtomicBoolean done = new AtomicBoolean();
        bed.watching(
                new Testbed.Watcher() {
                    @Override
                    public void changed(String operation, String target) {
                        if (moment.test(operation, target) && !done.getAndSet(true)) {
                            deed.run();
                        }
                    }
                },
                this::run);
        assertThat(done).isTrue();
    }

    private NodeReport build(String config, String sql) {
        bed.model(config, sql);
        return run();
    }

    private NodeReport run() {
        return run(REUSE);
    }

    private NodeReport run(RunRequest request) {
        return bed.succeeds(request).report().models().stream()
                .filter(node -> node.name().equals("m"))
                .findFirst()
                .orElseThrow();
    }
}
