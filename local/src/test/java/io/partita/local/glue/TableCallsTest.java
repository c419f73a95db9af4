package io.partita.local.glue;

import static io.partita.local.gateway.Wire.assertRefused;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.ColumnStatistics;
import software.amazon.awssdk.services.glue.model.PartitionIndex;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;
import software.amazon.awssdk.services.glue.model.TableVersion;

class TableCallsTest extends GlueFixture {
    @Test
    void storesNamesInLowerCase() {
        glue.createDatabase(request -> request.databaseInput(input -> input.name("My-Db")));
        glue.createTable(request -> request.databaseName("MY-DB").tableInput(table("Orders", column("Day", "date"))));
        Table table = glue.getTable(request -> request.databaseName("my-DB").name("ORDERS"))
                .table();
        assertThat(List.of(
                        table.databaseName(),
                        table.name(),
                        table.partitionKeys().getFirst().name()))
                .containsExactly("my-db", "orders", "day");
    }

    @Test
    void refusesDuplicatesAndTheMissing() {
        create(table(TABLE));
        assertRefused("AlreadyExistsException", () -> create(table("ORDERS")));
        assertRefused(
                "AlreadyExistsException",
                () -> glue.createDatabase(request -> request.databaseInput(input -> input.name(DATABASE))));
        assertRefused("EntityNotFoundException", () -> update(table("other")));
        assertRefused("EntityNotFoundException", () -> glue.getTables(request -> request.databaseName("other")));
    }

    @Test
    void updatesADatabase() {
        glue.updateDatabase(request -> request.name(DATABASE)
                .databaseInput(input -> input.name(DATABASE).description("Sold")));
        assertThat(glue.getDatabase(request -> request.name(DATABASE))
                        .database()
                        .description())
                .isEqualTo("Sold");
    }

    @Test
    void enforcesEachLengthExactly() {
        Map<Integer, List<BiConsumer<TableInput.Builder, String>>> limits = Map.of(
                255,
                        List.of(
                                TableInput.Builder::name,
                                (table, text) -> table.partitionKeys(
                                        Column.builder().name("c").comment(text).build())),
                2048, List.of(TableInput.Builder::description),
                2056, List.of((table, text) -> table.storageDescriptor(storage -> storage.location(text))),
                409_600, List.of(TableInput.Builder::viewOriginalText));
        limits.forEach((limit, setters) -> setters.forEach(setter -> {
            TableInput.Builder table =
                    TableInput.builder().name(UUID.randomUUID().toString());
            setter.accept(table, "x".repeat(limit + 1));
            assertRefused("ValidationException", () -> create(table.build()));
            setter.accept(table, "x".repeat(limit));
            create(table.build());
        }));
    }

    @Test
    void aCommentIsOneLine() {
        assertRefused(
                "ValidationException",
                () -> create(
                        table(TABLE, Column.builder().name("c").comment("a\nb").build())));
    }

    @Test
    void aStaleVersionLosesButNoVersionWins() {
        create(table(TABLE));
        String read = get(TABLE).versionId();
        Runnable commit = () -> glue.updateTable(request ->
                request.databaseName(DATABASE).tableInput(table(TABLE)).versionId(read));
        commit.run();
        assertRefused("ConcurrentModificationException", commit);
        update(table(TABLE));
        assertThat(get(TABLE).versionId()).isEqualTo("2");
    }

    @Test
    void archivesEachVersionUnlessToldNotTo() {
        create(table(TABLE));
        update(table(TABLE));
        glue.updateTable(request ->
                request.databaseName(DATABASE).tableInput(table(TABLE)).skipArchive(true));
        assertThat(versions()).containsExactly("2", "0");
        assertThat(glue.getTableVersion(request ->
                                request.databaseName(DATABASE).tableName(TABLE).versionId("0"))
                        .tableVersion()
                        .table()
                        .versionId())
                .isEqualTo("0");
    }

    @Test
    void deletesOldVersionsButNeverTheCurrentOne() {
        create(table(TABLE));
        update(table(TABLE));
        update(table(TABLE));
        glue.deleteTableVersion(
                request -> request.databaseName(DATABASE).tableName(TABLE).versionId("0"));
        assertThat(glue.batchDeleteTableVersion(request ->
                                request.databaseName(DATABASE).tableName(TABLE).versionIds("0", "1", "2"))
                        .errors())
                .extracting(
                        error -> error.versionId() + " " + error.errorDetail().errorCode())
                .containsExactly("0 EntityNotFoundException", "2 InvalidInputException");
        assertThat(versions()).containsExactly("2");
    }

    @Test
    void deletesAHundredAtMost() {
        List<String> names = Collections.nCopies(101, "1");
        assertRefused(
                "ValidationException",
                () -> glue.batchDeleteTable(
                        request -> request.databaseName(DATABASE).tablesToDelete(names)));
        assertRefused(
                "ValidationException",
                () -> glue.batchDeleteTableVersion(request ->
                        request.databaseName(DATABASE).tableName(TABLE).versionIds(names)));
    }

    @Test
    void keepsToItsQuotas() {
        gateway.serve(new GlueService(store, new Quotas(2, 9, 1, 9)));
        create(table(TABLE, column("p", "int")));
        update(table(TABLE, column("p", "int")));
        add(partition(1));
        assertRefused("ResourceNumberLimitExceededException", () -> update(table(TABLE)));
        assertRefused("ResourceNumberLimitExceededException", () -> add(partition(2)));
    }

    @Test
    void listsAHundredTablesAPage() {
        IntStream.range(0, 101).forEach(number -> create(table("t" + number)));
        assertThat(glue.getTablesPaginator(request -> request.databaseName(DATABASE)))
                .extracting(page -> page.tableList().size())
                .containsExactly(100, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "orders,orders",
        "orders*,orders orders_tmp",
        ".*_tmp,orders_tmp",
        "items|orders,items orders",
        "*,items orders orders_tmp"
    })
    void filtersTablesByName(String expression, String expected) {
        List.of("orders", "orders_tmp", "items").forEach(name -> create(table(name)));
        assertThat(glue.getTables(request -> request.databaseName(DATABASE).expression(expression)).tableList().stream()
                        .map(Table::name)
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aRecreatedTableInheritsNothing() {
        create(table(TABLE, column("p", "int")));
        update(table(TABLE, column("p", "int")));
        add(partition(1));
        glue.deleteTable(request -> request.databaseName(DATABASE).name(TABLE));
        assertThat(store.map("glue.partitions")).isEmpty();
        create(table(TABLE, column("p", "int")));
        assertThat(values("")).isEmpty();
        assertThat(versions()).containsExactly("0");
    }

    @Test
    void aDatabaseTakesItsTablesWithIt() {
        create(table(TABLE));
        glue.deleteDatabase(request -> request.name(DATABASE));
        glue.createDatabase(request -> request.databaseInput(input -> input.name(DATABASE)));
        assertRefused("EntityNotFoundException", () -> get(TABLE));
    }

    @Test
    void partitionIndexesRestrictTheirTable() {
        create(table(TABLE, column("p", "int")));
        Consumer<String> index = name -> glue.createPartitionIndex(request -> request.databaseName(DATABASE)
                .tableName(TABLE)
                .partitionIndex(
                        PartitionIndex.builder().indexName(name).keys("p").build()));
        List.of("a", "b", "c").forEach(index);
        assertRefused("ResourceNumberLimitExceededException", () -> index.accept("d"));
        assertRefused("InvalidInputException", () -> add(partition("__HIVE_DEFAULT_PARTITION__")));
        assertRefused("InvalidInputException", () -> update(table(TABLE, column("p", "string"))));
        glue.deletePartitionIndex(
                request -> request.databaseName(DATABASE).tableName(TABLE).indexName("a"));
        assertThat(glue.getPartitionIndexes(
                                request -> request.databaseName(DATABASE).tableName(TABLE))
                        .partitionIndexDescriptorList())
                .hasSize(2);
    }

    @Test
    void keepsColumnStatistics() {
        create(table(TABLE));
        glue.updateColumnStatisticsForTable(request -> request.databaseName(DATABASE)
                .tableName(TABLE)
                .columnStatisticsList(
                        ColumnStatistics.builder().columnName("a").build(),
                        ColumnStatistics.builder().columnName("b").build()));
        glue.deleteColumnStatisticsForTable(
                request -> request.databaseName(DATABASE).tableName(TABLE).columnName("a"));
        assertThat(glue.getColumnStatisticsForTable(request ->
                                request.databaseName(DATABASE).tableName(TABLE).columnNames("a", "b"))
                        .columnStatisticsList())
                .extracting(ColumnStatistics::columnName)
                .containsExactly("b");
    }

    @Test
    void refusesByNameWhatItLacks() {
        assertThatThrownBy(() -> glue.getCrawlers(_ -> {})).hasMessageContaining("does not implement GetCrawlers");
    }

    private List<String> versions() {
        return glue
                .getTableVersions(request -> request.databaseName(DATABASE).tableName(TABLE))
                .tableVersions()
                .stream()
                .map(TableVersion::versionId)
                .toList();
    }
}
