package io.partita.hive;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagedRowsTest {
    private static OptionalLong rowsIn(byte[] file) {
        return StagedRows.inParquet(bytes -> Arrays.copyOfRange(file, Math.max(0, file.length - bytes), file.length));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20_000})
    void aFooterOfAnyLengthGivesItsRows(int columns) throws IOException {
        List<SchemaElement> schema = IntStream.range(0, columns)
                .mapToObj(n -> new SchemaElement("column" + n))
                .toList();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(new byte[100]);
        Util.writeFileMetaData(new FileMetaData(1, schema, 5_000_000_000L, List.of()), file);
        file.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(file.size() - 100)
                .array());
        file.write("PAR1".getBytes(US_ASCII));

        assertThat(rowsIn(file.toByteArray())).hasValue(5_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PAR1", "encrypted by the client", "too long PAR1", "junk\4\0\0\0PAR1"})
    void anythingElseGivesNone(String file) {
        assertThat(rowsIn(file.getBytes(US_ASCII))).isEmpty();
    }
}
