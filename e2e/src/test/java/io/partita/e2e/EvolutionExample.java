package io.partita.e2e;

import static io.partita.e2e.TestStack.CATALOG;
import static io.partita.e2e.TestStack.STORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Maps;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs examples/evolution with the command line, lists its table's location after each step, and checks its claims. */
final class EvolutionExample {
    private static final String PROJECT = Path.of("..", "examples", "evolution").toString();
    private static final TableName TABLE = new TableName("evolution", "payments");

    /** Data files are the Parquet ones, so they include those of deletes. */
    record Measured(
            String step, long dataFilesAdded, long dataFilesRemoved, long bytesAdded, long bytes, long dataBytes) {}

    private final int rows;
    private final List<Measured> steps = new ArrayList<>();
    private Map<S3Path, Long> files = Map.of();

    private EvolutionExample(int rows) {
        this.rows = rows;
    }

    static List<Measured> run(int rows) {
        EvolutionExample example = new EvolutionExample(rows);
        example.runAll();
        return example.steps;
    }

    private void runAll() {
        long created = run("create").dataBytes();
        List<String> values = sql("select count(*), to_hex(checksum(token)), sum(cents) from payments");
        assertThat(values.getFirst()).startsWith(rows + " ");

        changeSchema("add", "payment_id token customer_id cents is_online paid_on currency");
        changeSchema("drop", "payment_id token customer_id cents paid_on currency");
        changeSchema("rename", "payment_id card_token customer_id cents paid_on currency");
        changeSchema("reorder", "payment_id paid_on card_token customer_id cents currency");
        assertThat(typeOf("cents")).isEqualTo("int");
        changeSchema("widen", "payment_id paid_on card_token customer_id cents currency");
        assertThat(typeOf("cents")).isEqualTo("bigint");
        assertThat(
                        sql(
                                "select count(*), to_hex(checksum(card_token)), sum(cents) from payments where currency is null"))
                .isEqualTo(values);

        assertThat(run("update").dataBytes()).isCloseTo(2 * created, withinPercentage(20));

        long freed = partita("maintain", "update").node("payments").bytesFreed();
        Measured maintained = measure("maintain");
        assertThat(freed).isEqualTo(-maintained.bytesAdded());
        assertThat(maintained.dataBytes()).isCloseTo(created, withinPercentage(20));
        assertThat(
                        sql(
                                "select count(*), to_hex(checksum(card_token)), sum(cents - 1) from payments where currency = 'EUR'"))
                .isEqualTo(values);
    }

    private void changeSchema(String step, String columns) {
        Measured change = run(step);
        assertThat(List.of(change.dataFilesAdded(), change.dataFilesRemoved()))
                .as(step)
                .containsOnly(0L);
        assertThat(change.bytesAdded()).as(step).isBetween(1L, 20_000L);
        assertThat(CATALOG.get(TABLE).allColumns())
                .extracting(column -> column.name())
                .containsExactly(columns.split(" "));
    }

    private Measured run(String step) {
        partita("run", step);
        return measure(step);
    }

    private Shop.Ended partita(String verb, String step) {
        String vars = "{rows: " + rows + ", step: " + step + "}";
        Shop.Ended ended = Commands.run(
                TestStack.ENVIRONMENT,
                verb,
                "--vars",
                vars,
                "--json",
                "--project-dir",
                PROJECT,
                "--profiles-dir",
                PROJECT);
        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        return ended;
    }

    private Measured measure(String step) {
        Map<S3Path, Long> now = STORE.list(CATALOG.get(TABLE).folder().orElseThrow())
                .collect(Collectors.toMap(ObjectStore.Listed::path, ObjectStore.Listed::bytes));
        Measured measured = new Measured(
                step,
                dataFiles(Maps.difference(files, now).entriesOnlyOnRight()),
                dataFiles(Maps.difference(files, now).entriesOnlyOnLeft()),
                bytes(now) - bytes(files),
                bytes(now),
                bytes(Maps.filterKeys(now, EvolutionExample::isData)));
        files = now;
        steps.add(measured);
        return measured;
    }

    private static long dataFiles(Map<S3Path, Long> files) {
        return files.keySet().stream().filter(EvolutionExample::isData).count();
    }

    private static boolean isData(S3Path file) {
        return file.key().endsWith(".parquet");
    }

    private static long bytes(Map<S3Path, Long> files) {
        return files.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String typeOf(String name) {
        return CATALOG.get(TABLE).allColumns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow()
                .type();
    }

    private static List<String> sql(String query) {
        return TestStack.sql(query, TABLE.database());
    }
}
