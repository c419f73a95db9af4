package io.partita.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.fake.IcebergFiles;
import io.partita.spi.Ports;
import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import io.partita.spi.QueryStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

public abstract class QueryEngineContract extends PortContract {
    private final QueryEngine engine = ports.queries();
    private final TableName table = new TableName(name, "m");
    private final String token = UUID.randomUUID().toString();

    protected QueryEngineContract(Ports ports) {
        super(ports);
        ports.catalog().createDatabaseIfAbsent(name);
    }

    @Test
    protected void aResultHasNoHeaderAndALimit() {
        Instant before = ports.clock().now().minusSeconds(1);
        String sql = "select k, nullif(k, 2) as v from unnest(array[1, 2]) t(k) order by k";
        String id =
                awaited(engine.start(sql, name, "tagged", token).orElseThrow()).id();
        engine.cancel(id);

        assertThat(engine.result(id, 2))
                .isEqualTo(new QueryResult(
                        List.of("k", "v"),
                        List.of("integer", "integer"),
                        List.of(List.of("1", "1"), Arrays.asList("2", null)),
                        0));
        assertThatThrownBy(() -> engine.result(id, 1)).isInstanceOf(PartitaException.class);
        QueryStatus newest = engine.since(before).getFirst();
        assertThat(newest)
                .extracting(QueryStatus::id, QueryStatus::sql, QueryStatus::state)
                .containsExactly(id, sql, State.SUCCEEDED);
        assertThat(newest.resultLocation()).contains("/tagged/");
    }

    @Test
    protected void aSyntaxErrorIsRefusedAtTheStart() {
        assertThatThrownBy(() -> engine.start("selec 1", name, null, token)).isInstanceOf(PartitaException.class);
    }

    @Test
    protected void aTokenStandsForOneQueryEvenIfThatFailed() {
        String sql = "select k from absent";
        QueryStatus failed = awaited(engine.start(sql, name, null, token).orElseThrow());

        assertThat(failed)
                .extracting(QueryStatus::state, QueryStatus::retryable)
                .containsExactly(State.FAILED, false);
        assertThat(engine.start(sql, name, null, token)).contains(failed.id());
        assertThatThrownBy(() -> engine.start("select v from absent", name, null, token))
                .isInstanceOf(PartitaException.class);
    }

    @Test
    protected void aHiveTableHasTheRowsOfWhateverLiesInItsFolders() {
        assertThat(engine.rowsWritten(succeeds(hiveCtas("m", List.of(1, 1, 2)))))
                .isEqualTo(3);
        assertThat(ports.catalog().partitionsOf(table).folders(null).folders())
                .containsExactlyInAnyOrder(folder.resolve("k=1"), folder.resolve("k=2"));
        assertThat(run(hiveCtas("other", List.of(1))).reason()).contains("HIVE_PATH_ALREADY_EXISTS");

        succeeds("alter table m drop if exists partition (k = 2)");
        assertThat(rows()).containsExactly("1 7", "1 7");
        succeeds("insert into m (v, k) values (8, 2)");
        assertThat(rows()).containsExactly("1 7", "1 7", "2 7", "2 8");
    }

    @Test
    protected void aQueryWritesAtMostAHundredPartitions() {
        assertThat(run(hiveCtas("m", IntStream.rangeClosed(0, 100).boxed().toList()))
                        .reason())
                .contains("HIVE_TOO_MANY_OPEN_PARTITIONS");
        assertThat(ports.catalog().find(table)).isEmpty();
    }

    @Test
    protected void anIcebergTablesManifestsAccountForItsRows() {
        succeeds("""
                create table m with (table_type = 'ICEBERG', is_external = false, location = '%s', partitioning = ARRAY['k'])
                as select v, v %% 2 as k from unnest(array[1, 2, 3, 4]) t(v)""".formatted(folder.folderUri()));
        succeeds("""
                merge into m as target using (select v, 5 as k from unnest(array[1, 9]) t(v)) as src on target.v = src.v
                when matched then update set v = src.v + target.v when not matched then insert (v, k) values (src.v, src.k)""");
        succeeds("delete from m where k = 0");

        assertThat(rows()).containsExactly("1 2", "1 3", "5 9");
        assertThat(IcebergFiles.of(ports.store(), ports.catalog().get(table)).rowsByKey())
                .isEqualTo(Map.of(1, 2L, 5, 1L));
    }

    private String hiveCtas(String bareName, List<Integer> keys) {
        return "create table %s with (external_location = '%s', partitioned_by = ARRAY['k']) as select 7 as v, k from unnest(array%s) t(k)"
                .formatted(bareName, folder.folderUri(), keys);
    }

    private List<String> rows() {
        return engine.result(succeeds("select k, v from m order by k, v"), 100).rows().stream()
                .map(row -> String.join(" ", row))
                .toList();
    }

    private String succeeds(String sql) {
        QueryStatus ended = run(sql);
        assertThat(ended.state()).as(ended.reason()).isEqualTo(State.SUCCEEDED);
        return ended.id();
    }

    private QueryStatus run(String sql) {
        return awaited(
                engine.start(sql, name, null, UUID.randomUUID().toString()).orElseThrow());
    }

    private QueryStatus awaited(String id) {
        while (engine.status(id).isUnderWay()) {
            ports.clock().sleep(Duration.ofMillis(20));
        }
        return engine.statuses(List.of(id)).getFirst();
    }
}
