package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.project.FileFormat;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    @ParameterizedTest
    @CsvSource({
        "PARQUET, none, parquet.compression, UNCOMPRESSED",
        "PARQUET, snappy, parquet.compression, SNAPPY",
        "ORC, uncompressed, orc.compress, NONE",
        "TEXTFILE, none, write.compression, NONE"
    })
    void compressionIsSpelledAsEachFormatsPropertyWants(
            FileFormat format, String codec, String property, String value) {
        Storage storage = new Storage(format, codec, null, Map.of(), List.of(), List.of(), 0);
        TableDefinition table = TableDefinition.external(
                new S3Path("bucket", "table"), Formats.layout(storage, List.of()), List.of(), Map.of());

        assertThat(Formats.compressed(table, storage).parameters()).containsEntry(property, value);
    }
}
