package io.partita.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * The fake engine's data files: JSON Lines, followed by a real Parquet footer, since the pipeline reads a file's number
 * of rows from that. It also reads plain JSON Lines, such as a load's clean copies.
 */
final class RowFiles {
    private final ObjectStore store;
    private final Supplier<String> names;
    private final boolean cutShort;

    /** @param cutShort whether the query ends at its first change */
    RowFiles(ObjectStore store, Supplier<String> names, boolean cutShort) {
        this.store = store;
        this.names = names;
        this.cutShort = cutShort;
    }

    S3Path write(S3Path folder, Relation rows) {
        S3Path path = folder.resolve(names.get());
        store.write(path, encoded(rows));
        requireGoingOn();
        return path;
    }

    /** Comes before each change of the catalog. */
    void requireGoingOn() {
        if (cutShort) {
            throw new QueryFailure("CUT_SHORT", "the query does not get any further");
        }
    }

    private static byte[] encoded(Relation relation) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (List<Object> row : relation.rows()) {
            ObjectNode line = Json.MAPPER.createObjectNode();
            for (Relation.Field field : relation.fields()) {
                line.putPOJO(field.name(), row.get(line.size()));
            }
            file.writeBytes(Json.bytes(line));
            file.write('\n');
        }
        int footerStart = file.size();
        try {
            Util.writeFileMetaData(
                    new FileMetaData(1, List.of(), relation.rows().size(), List.of()), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        file.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(file.size() - footerStart)
                .array());
        file.writeBytes("PAR1".getBytes(UTF_8));
        return file.toByteArray();
    }

    /** Finds the columns by name. */
    List<List<Object>> read(S3Path path, List<Column> columns) {
        byte[] file = store.find(path)
                .orElseThrow(() -> new QueryFailure("HIVE_CANNOT_OPEN_SPLIT", path + " has gone"))
                .content();
        return new String(file, UTF_8)
                .lines()
                .takeWhile(line -> line.startsWith("{"))
                .map(line -> Json.read(line, JsonNode.class))
                .map(line -> columns.stream()
                        .map(column -> line.hasNonNull(column.name())
                                ? ExpressionParser.converted(
                                        line.get(column.name()).asText(), column.type())
                                : null)
                        .toList())
                .toList();
    }
}
