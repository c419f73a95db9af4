package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest extends ShopTest {
    @Test
    void aBatchAndACtasWriteFilesThatOneTableReads() {
        List<String> formats = List.of("orc", "avro", "json", "textfile");
        formats.forEach(format -> shop.model(
                "in_" + format, APPEND + BY_K + ", format='" + format + "', force_batch=var('n') == 1", TWO_ROWS));
        shop.succeeds(Shop.runArguments(1));

        Shop.Ended second = shop.succeeds(Shop.runArguments(2));

        assertThat(formats).allSatisfy(format -> {
            String name = "in_" + format;
            assertThat(second.node(name))
                    .extracting(NodeReport::queries, NodeReport::warnings)
                    .containsExactly(2, List.of());
            assertThat(rowsIn(name)).containsExactly("1 1", "2 1", "2 2", "3 2");
            assertThat(TestStack.CATALOG.get(new TableName(shop.database, name)).parameters())
                    .containsEntry("classification", format);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", force_batch=true"})
    void delimiterAndCompressionReachTheFiles(String batching) throws IOException {
        shop.model(
                        TABLE + BY_K + ", format='textfile', field_delimiter='|', write_compression='gzip'" + batching,
                        "select 'a' as v, 'b' as w, 1 as k")
                .run();

        byte[] file = TestStack.STORE.read(shop.liveFiles().iterator().next());
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(file))) {
            assertThat(text).hasContent("a|b\n");
        }
    }

    @Test
    void tablePropertiesReachAthena() {
        String config = TABLE + BY_K + ", table_properties={'no_such_property': 1}";
        shop.model(config, TWO_ROWS).model("batched", config + ", force_batch=true", TWO_ROWS);

        assertThat(shop.fails(Shop.runArguments(1)).report().models())
                .hasSize(2)
                .allMatch(node -> node.error().contains("no_such_property"));
    }

    @Test
    void newRowsFollowTheTablesFormatUntilItIsRebuilt() {
        shop.model(APPEND + BY_K + ", format='orc'", TWO_ROWS).run(1);

        assertThat(shop.model(APPEND + BY_K, TWO_ROWS).run(2).warnings())
                .anyMatch(warning -> warning.contains("--full-refresh"));
        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
    }

    @Test
    void anExternalLocationMayHaveAQuoteAndASpace() {
        S3Path location = shop.root.resolve("it's here");

        shop.model(TABLE + BY_K + ", external_location=\"" + location + "/\"", TWO_ROWS)
                .run(1);

        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(shop.liveFiles()).allMatch(location::contains);
    }

    @Test
    void aFileCopiedInPartsArrivesWhole() {
        byte[] content = new byte[11 << 20];
        new Random(1).nextBytes(content);
        TestStack.STORE.write(shop.root.resolve("from"), content);

        TestStack.STORE.copyInParts(shop.root.resolve("from"), shop.root.resolve("to"), content.length, 5 << 20);

        assertThat(TestStack.STORE.read(shop.root.resolve("to"))).isEqualTo(content);
    }
}
