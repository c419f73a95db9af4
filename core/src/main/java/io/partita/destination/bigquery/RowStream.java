package io.partita.destination.bigquery;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.partita.base.Json;
import io.partita.load.CleanCopy;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Mode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Clean copies, respelled as they are read into the JSON Lines that BigQuery loads. */
final class RowStream extends InputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    private final Iterator<Supplier<InputStream>> copies;
    private final Map<String, Field> columns = new LinkedHashMap<>();
    private final IdentityHashMap<Field, Map<String, Field>> members = new IdentityHashMap<>();
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();
    private MappingIterator<JsonNode> rows = MappingIterator.emptyIterator();
    private ByteBuffer ready = ByteBuffer.allocate(0);

    /** Takes the name of the field for each column of the copies, as {@link Shipment.Staging} has them. */
    RowStream(List<Supplier<InputStream>> copies, List<String> names, List<Field> fields) {
        this.copies = copies.iterator();
        fields.stream()
                .filter(field -> names.contains(field.name()))
                .forEach(field -> columns.put(CleanCopy.key(names.indexOf(field.name())), field));
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(ready.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private boolean fill() throws IOException {
        if (!ready.hasRemaining()) {
            block.reset();
            try (JsonGenerator json = Json.MAPPER.createGenerator(block).setRootValueSeparator(null)) {
                while (block.size() < BLOCK_BYTES && hasRow()) {
                    writeRecord(json, columns, rows.nextValue());
                    json.writeRaw('\n');
                }
            }
            ready = ByteBuffer.wrap(block.toByteArray());
        }
        return ready.hasRemaining();
    }

    private boolean hasRow() throws IOException {
        while (!rows.hasNextValue()) {
            if (!copies.hasNext()) {
                return false;
            }
            rows = Json.MAPPER
                    .readerFor(JsonNode.class)
                    .readValues(copies.next().get());
        }
        return true;
    }

    private void writeRecord(JsonGenerator json, Map<String, Field> fields, JsonNode record) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, JsonNode> member : record.properties()) {
            if (fields.get(member.getKey()) instanceof Field field
                    && !member.getValue().isNull()) {
                json.writeFieldName(field.name());
                writeColumn(json, field, member.getValue());
            }
        }
        json.writeEndObject();
    }

    private void writeColumn(JsonGenerator json, Field field, JsonNode value) throws IOException {
        if (field.mode() != Mode.REPEATED) {
            write(json, field, value);
            return;
        }
        json.writeStartArray();
        for (JsonNode item : value) {
            write(json, field, item);
        }
        json.writeEndArray();
    }

    /** Numbers go as text, since BigQuery reads JSON's own through a double. */
    private void write(JsonGenerator json, Field field, JsonNode value) throws IOException {
        if (value.isNull()) {
            json.writeNull();
        } else if (value.isObject()) {
            writeRecord(json, members.computeIfAbsent(field, record -> TableFields.byName(record.fields())), value);
        } else if (field.type().equals("JSON")) {
            // In JSON that has been checked, a line break can only be white space.
            json.writeRawValue(value.asText().replace('\n', ' ').replace('\r', ' '));
        } else if (field.type().equals("DATE") && value.isNumber()) {
            json.writeString(LocalDate.ofEpochDay(value.asLong()).toString());
        } else {
            json.writeString(value.asText());
        }
    }
}
