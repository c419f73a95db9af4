package io.partita.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.project.FileFormat;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import io.partita.table.RowCheck;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TEXTFILE | ,   | string        | \\x0A\\x0D\\x2C]
            TEXTFILE | \\t | varchar(3)    | \\x0A\\x0D\\x09]
            TEXTFILE |     | array<string> | \\x0A\\x0D\\x01\\x02\\x03
            TEXTFILE | §   | string        | A7)
            TEXTFILE | :   | timestamp     | \\x3A]
            TEXTFILE | /   | binary        | to_base64
            TEXTFILE | ,   | double        |
            JSON     |     | string        |
            """)
    void aColumnIsCheckedForWhatItsTableReserves(FileFormat format, String delimiter, String type, String sought) {
        List<Column> data = List.of(new Column("v", type));
        Column key = new Column("k", "string");
        Storage storage = new Storage(format, null, delimiter, Map.of(), List.of("k"), List.of(), 0);
        TableDefinition table = TableDefinition.external(
                new S3Path("lake", "m"), Formats.layout(storage, data), List.of(key), Map.of());

        List<RowCheck> checks = TextFiles.checks(table, table.allColumns());

        assertThat(checks)
                .hasSize(sought == null ? 0 : 1)
                .allMatch(check -> check.count().contains(sought));
    }
}
