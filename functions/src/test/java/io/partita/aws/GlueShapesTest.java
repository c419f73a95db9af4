package io.partita.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Json;
import io.partita.base.TableName;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Order;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

class GlueShapesTest {
    private static final TableName NAME = new TableName("db", "m");
    private static final Instant THEN = Instant.parse("2026-01-02T03:04:05Z");
    private static final StorageDescriptor STORAGE = StorageDescriptor.builder()
            .columns(column("v"))
            .location("s3://b/m")
            .additionalLocations("s3://b/more")
            .inputFormat("in")
            .outputFormat("out")
            .compressed(true)
            .numberOfBuckets(2)
            .serdeInfo(serde -> serde.name("mine").serializationLibrary("serde").parameters(Map.of("a", "b")))
            .bucketColumns("v")
            .sortColumns(Order.builder().column("v").sortOrder(1).build())
            .parameters(Map.of("c", "d"))
            .skewedInfo(skew -> skew.skewedColumnNames("v").skewedColumnValues("1"))
            .storedAsSubDirectories(true)
            .schemaReference(schema -> schema.schemaVersionNumber(3L).schemaId(id -> id.schemaName("s")))
            .build();
    private static final Table TABLE = Table.builder()
            .name("m")
            .description("Orders")
            .owner("sales")
            .lastAccessTime(THEN)
            .lastAnalyzedTime(THEN)
            .retention(7)
            .storageDescriptor(STORAGE)
            .partitionKeys(column("k"))
            .tableType("EXTERNAL_TABLE")
            .parameters(Map.of("e", "f"))
            .build();

    private static Column column(String name) {
        return Column.builder()
                .name(name)
                .type("int")
                .comment("a number")
                .parameters(Map.of("pii", name))
                .build();
    }

    private static void assertHasAllOf(SdkPojo input, SdkPojo read) {
        input.sdkFields()
                .forEach(field -> assertThat(field.getValueOrDefault(input))
                        .as(field.memberName())
                        .isEqualTo(read.sdkFieldNameToField()
                                .get(field.locationName())
                                .getValueOrDefault(read)));
    }

    @Test
    void aTableIsWrittenBackAsItWasReadEvenFromAStoredPlan() {
        TableDefinition stored = Json.read(Json.bytes(GlueShapes.table(TABLE)), TableDefinition.class);

        assertHasAllOf(GlueShapes.input(NAME, stored), TABLE);
    }

    @Test
    void soIsAPartition() {
        var read = software.amazon.awssdk.services.glue.model.Partition.builder()
                .values("1")
                .lastAccessTime(THEN)
                .lastAnalyzedTime(THEN)
                .storageDescriptor(STORAGE)
                .parameters(Map.of("e", "f"))
                .build();

        assertHasAllOf(GlueShapes.input(Json.read(Json.bytes(GlueShapes.partition(read)), Partition.class)), read);
    }

    @Test
    void aColumnThatHasGoneIsNoLongerSortedBy() {
        TableDefinition table = GlueShapes.table(TABLE).withColumns(List.of(), List.of());

        assertThat(GlueShapes.input(NAME, table).storageDescriptor().sortColumns())
                .isEmpty();
    }
}
