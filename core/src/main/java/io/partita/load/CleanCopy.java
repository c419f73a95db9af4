package io.partita.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.ingest.Binding;
import io.partita.ingest.ValueType;
import io.partita.project.load.LoadTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form in which checked rows are handed to Athena, and the SQL that reads it. It is JSON Lines, the one text format
 * in which Athena takes line breaks within values. Keys are positions and times are numbers, so that nothing is left to
 * Athena's own parsing.
 */
public final class CleanCopy {
    private static final String PARTITION = "p";
    private static final SerializedString START = new SerializedString("{\"" + PARTITION + "\":");
    private static final SerializedString END = new SerializedString("}\n");

    private static final DateTimeFormatter NESTED_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final JsonGenerator json;
    private final SerializedString[] keys;

    CleanCopy(OutputStream target, int fields) {
        try {
            this.json = Json.MAPPER.createGenerator(target).setRootValueSeparator(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.keys = IntStream.range(0, fields)
                .mapToObj(index -> new SerializedString(",\"" + key(index) + "\":"))
                .toArray(SerializedString[]::new);
    }

    /** The columns of a table over such files. */
    public static List<Column> columns(ReadPlan plan) {
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < plan.bindings().size(); index++) {
            Binding binding = plan.bindings().get(index);
            if (binding.type() instanceof ValueType type) {
                columns.add(new Column(
                        key(index), binding.nesting() == null ? storedType(type) : ColumnBindings.hiveType(binding)));
            }
        }
        columns.add(new Column(PARTITION, "string"));
        return columns;
    }

    /** The expression that gives a field's value. */
    public static String value(int index, ValueType type) {
        String key = key(index);
        return switch (type) {
            case BOOLEAN, LONG, STRING, JSON -> key;
            case DOUBLE, NUMERIC -> "CAST(%s AS %s)".formatted(key, LoadTypes.hiveType(type));
            case TIMESTAMP, DATETIME ->
                "date_add('millisecond', %s, TIMESTAMP '1970-01-01 00:00:00.000')".formatted(key);
            case DATE -> "date_add('day', %s, DATE '1970-01-01')".formatted(key);
        };
    }

    public static String partition(String queryType) {
        return "CAST(nullif(%s, '') AS %s)".formatted(PARTITION, queryType);
    }

    /** The keys are the same in every row, so they are spelled once. */
    void write(List<@Nullable Object> values, @Nullable String partition) throws IOException {
        json.writeRaw(START);
        write(requireNonNullElse(partition, ""));
        for (int index = 0; index < keys.length; index++) {
            if (values.get(index) instanceof Object value) {
                json.writeRaw(keys[index]);
                write(value);
            }
        }
        json.writeRaw(END);
    }

    void flush() throws IOException {
        json.flush();
    }

    private void write(Object value) throws IOException {
        if (value instanceof Long number) {
            json.writeNumber(number);
        } else if (value instanceof Instant time) {
            json.writeNumber(time.toEpochMilli());
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof LocalDate date) {
            json.writeNumber(date.toEpochDay());
        } else if (!(value instanceof String) && (value instanceof Map || value instanceof List)) {
            writeNested(value);
        } else {
            byte[] text =
                    (value instanceof BigDecimal number ? number.toPlainString() : value.toString()).getBytes(UTF_8);
            json.writeUTF8String(text, 0, text.length);
        }
    }

    /** Athena's JSON reader parses what is within a record or a list, so times are spelled out there. */
    private void writeNested(@Nullable Object value) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Map<?, ?> record -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> member : record.entrySet()) {
                    json.writeFieldName(String.valueOf(member.getKey()));
                    writeNested(member.getValue());
                }
                json.writeEndObject();
            }
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    writeNested(item);
                }
                json.writeEndArray();
            }
            case Instant time -> json.writeString(NESTED_TIME.format(time));
            case LocalDate date -> json.writeString(date.toString());
            case Double number -> json.writeNumber(number);
            default -> write(value);
        }
    }

    private static String key(int index) {
        return "c" + index;
    }

    private static String storedType(ValueType type) {
        return switch (type) {
            case BOOLEAN -> "boolean";
            case LONG, TIMESTAMP, DATETIME, DATE -> "bigint";
            case STRING, JSON, DOUBLE, NUMERIC -> "string";
        };
    }
}
