package io.partita.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.common.collect.Maps;
import io.partita.base.Json;
import io.partita.spi.TableKind;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form in which checked rows are handed to their destination. It is JSON Lines, the one text format in which Athena
 * takes line breaks within values. Keys are positions, and a null has no key.
 */
public final class CleanCopy {
    /** The key of a row's partition, which is empty for that of nulls. */
    public static final String PARTITION = "p";

    private static final SerializedString START = new SerializedString("{\"" + PARTITION + "\":");
    private static final SerializedString END = new SerializedString("}\n");

    /** How times are written. Within a record or a list they are always text. */
    public enum Times {
        /** As a number since 1970, which is the quickest to write and to read. */
        MILLISECONDS(3),
        /** As text in UTC, since Athena has no way from a number to microseconds. */
        MICROSECONDS(6);

        /** The decimals of a second. */
        final int scale;

        Times(int scale) {
            this.scale = scale;
        }

        public static Times keptBy(TableKind kind) {
            return kind.timeDigits() < MICROSECONDS.scale ? MILLISECONDS : MICROSECONDS;
        }
    }

    private static final Map<Times, ObjectMapper> NESTED = Maps.toMap(List.of(Times.values()), CleanCopy::nestedMapper);
    private static final DateTimeFormatter FINE_TIME = DateTimeFormatter.ofPattern(
                    pattern(Times.MICROSECONDS), Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Times times;
    private final JsonGenerator json;
    private final SerializedString[] keys;

    CleanCopy(OutputStream target, int fields, Times times) throws IOException {
        this.times = times;
        this.json = Json.MAPPER.createGenerator(target).setRootValueSeparator(null);
        json.enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
        this.keys = IntStream.range(0, fields)
                .mapToObj(index -> new SerializedString(",\"" + key(index) + "\":"))
                .toArray(SerializedString[]::new);
    }

    /** The key of a column, by its place among the bindings. */
    public static String key(int index) {
        return "c" + index;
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
            if (times == Times.MILLISECONDS) {
                json.writeNumber(time.toEpochMilli());
            } else {
                json.writeString(FINE_TIME.format(time));
            }
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof LocalDate date) {
            json.writeNumber(date.toEpochDay());
        } else if (!(value instanceof String) && (value instanceof Map || value instanceof List)) {
            requireNonNull(NESTED.get(times)).writeValue(json, value);
        } else {
            byte[] text =
                    (value instanceof BigDecimal number ? number.toPlainString() : value.toString()).getBytes(UTF_8);
            json.writeUTF8String(text, 0, text.length);
        }
    }

    private static ObjectMapper nestedMapper(Times times) {
        ObjectMapper mapper = Json.MAPPER.copy().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
        mapper.configOverride(BigDecimal.class).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.STRING));
        mapper.configOverride(Instant.class)
                .setFormat(JsonFormat.Value.forPattern(pattern(times)).withTimeZone(TimeZone.getTimeZone("UTC")));
        return mapper;
    }

    private static String pattern(Times times) {
        return "uuuu-MM-dd HH:mm:ss." + "S".repeat(times.scale);
    }
}
