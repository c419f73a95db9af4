package io.partita.iceberg;

import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Spells what the SQL of {@link Partitioning#texts} gives as {@link PartitionValues} spells the same partition. */
public final class PartitionTexts {
    private PartitionTexts() {}

    public static List<String> values(TableMetadata table, List<@Nullable String> texts) {
        List<PartitionField> fields = table.spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .toList();
        return IntStream.range(0, fields.size())
                .mapToObj(index -> value(
                        fields.get(index).transform(),
                        table.schema().findType(fields.get(index).sourceId()),
                        texts.get(index)))
                .toList();
    }

    /** The text is a bucket's number, or else a value of the column that lies in the partition. */
    @SuppressWarnings("unchecked") // parse gives the class that Iceberg uses for the type
    private static <S, T> String value(Transform<S, T> transform, Type source, @Nullable String text) {
        if (text != null && transform.toString().startsWith("bucket")) {
            return text;
        }
        return transform.toHumanString(
                transform.getResultType(source),
                text == null ? null : transform.bind(source).apply((S) parse(source, text)));
    }

    private static Object parse(Type type, String text) {
        return switch (type.typeId()) {
            case STRING -> text;
            case TIMESTAMP -> DateTimeUtil.microsFromTimestamp(LocalDateTime.parse(text.replace(' ', 'T')));
            case TIME -> DateTimeUtil.microsFromTime(LocalTime.parse(text));
            case BINARY, FIXED -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
            default -> Conversions.fromPartitionString(type, text);
        };
    }
}
