package io.partita.verify;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a fixture's values as SQL that casts to their column's type. Each scalar, at any depth, becomes a text. */
final class FixtureLiterals {
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ]\\s*(\\d\\d?:\\d\\d.*))?");
    private static final int MAX_DIGITS = 38;

    private FixtureLiterals() {}

    /** Refuses a value that the type cannot hold, where dbt would put NULL in its place. */
    static String of(@Nullable Object value, SqlType type) {
        boolean holdsText = type.kind().endsWith("char");
        if (value == null
                || (!holdsText
                        && value instanceof String text
                        && (text.isBlank() || text.strip().equalsIgnoreCase("null")))) {
            return "NULL";
        }
        if (!type.isScalar()) {
            return nested(value instanceof String text ? json(text, type) : value, type);
        }
        if (value instanceof Map || value instanceof List) {
            if (!holdsText) {
                throw misfit(value, type);
            }
            return Sql.literal(Json.text(value));
        }
        return Sql.literal(
                holdsText ? value.toString() : scalar(value.toString().strip(), type));
    }

    private static String scalar(String text, SqlType type) {
        try {
            return switch (type.kind()) {
                case "tinyint" -> Byte.toString(number(text, type).byteValueExact());
                case "smallint" -> Short.toString(number(text, type).shortValueExact());
                case "integer" -> Integer.toString(number(text, type).intValueExact());
                case "bigint" -> Long.toString(number(text, type).longValueExact());
                case "decimal" -> number(text, type).stripTrailingZeros().toPlainString();
                case "real", "double" -> Double.toString(Double.parseDouble(text));
                case "boolean" -> {
                    if (!text.matches("(?i)true|false|t|f|1|0")) {
                        throw misfit(text, type);
                    }
                    yield text;
                }
                case "date", "timestamp", "timestamp with time zone" -> time(text, type);
                default -> text;
            };
        } catch (NumberFormatException | ArithmeticException | DateTimeParseException _) {
            throw misfit(text, type);
        }
    }

    private static BigDecimal number(String text, SqlType type) {
        BigDecimal number = new BigDecimal(text);
        if (Math.abs((long) number.scale()) > 2 * MAX_DIGITS || number.precision() - number.scale() > MAX_DIGITS) {
            throw misfit(text, type);
        }
        return number;
    }

    private static String time(String text, SqlType type) {
        Matcher time = TIME.matcher(text);
        boolean date = type.kind().equals("date");
        if (!time.matches() || (date && time.group(2) != null && !time.group(2).matches("[0:.]+"))) {
            throw new PartitaException("%s is no %s. Write it like %s"
                    .formatted(shown(text), type.kind(), date ? "2024-01-31" : "2024-01-31 23:59:00"));
        }
        return LocalDate.parse(time.group(1)) + (date ? "" : " " + requireNonNullElse(time.group(2), "00:00:00"));
    }

    private static String nested(@Nullable Object value, SqlType type) {
        SqlType first = type.parts().getFirst().type();
        return switch (value) {
            case List<?> items when type.name().equals("array") -> array(items, first);
            case Map<?, ?> entries
            when type.name().equals("map") ->
                "MAP(%s, %s)"
                        .formatted(
                                array(entries.keySet(), first),
                                array(entries.values(), type.parts().getLast().type()));
            case Map<?, ?> fields when type.name().equals("row") -> row(fields, type);
            case null, default -> throw misfit(value, type);
        };
    }

    private static String array(Collection<?> items, SqlType element) {
        return items.stream().map(item -> of(item, element)).collect(joining(",", "ARRAY[", "]"));
    }

    private static String row(Map<?, ?> written, SqlType type) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        written.forEach((key, value) -> {
            String name = String.valueOf(key).toLowerCase(Locale.ROOT);
            if (type.part(name).isEmpty()) {
                throw new PartitaException("%s has no field %s".formatted(type.inGlue(), shown(key)));
            }
            fields.put(name, value);
        });
        return type.parts().stream()
                .map(part -> of(fields.get(part.name()), part.type()))
                .collect(joining(",", "ROW(", ")"));
    }

    /** A CSV file can hold a list or a mapping only as JSON. */
    private static @Nullable Object json(String text, SqlType type) {
        try {
            return Json.MAPPER.readValue(text, Object.class);
        } catch (IOException notJson) {
            throw misfit(text, type);
        }
    }

    private static PartitaException misfit(@Nullable Object value, SqlType type) {
        return new PartitaException("%s does not fit the type %s".formatted(shown(value), type.inGlue()));
    }

    private static String shown(@Nullable Object value) {
        return "'" + Column.oneLine(String.valueOf(value), 80) + "'";
    }
}
