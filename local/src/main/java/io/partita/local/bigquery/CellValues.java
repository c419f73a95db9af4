package io.partita.local.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.partita.base.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the rows of a load, and spells them for a reader. A stored value is text, and a timestamp its microseconds. */
final class CellValues {
    private static final String CLOCK = "\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?";
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T](" + CLOCK + "))? ?(\\S+)?");
    private static final int MICRO_DIGITS = 6;

    private CellValues() {}

    /** @throws IllegalArgumentException with the reason, if the row is a bad one */
    static ObjectNode stored(JsonNode fields, JsonNode row, boolean ignoresUnknown) {
        check(row.isObject(), "Expected a JSON object");
        Map<String, JsonNode> known = Schemas.byName(fields);
        ObjectNode stored = Json.MAPPER.createObjectNode();
        row.forEachEntry((written, value) -> {
            String name = written.toLowerCase(Locale.ROOT);
            JsonNode field = known.get(name);
            check(field != null || ignoresUnknown, "No such field: " + written);
            if (field != null && !value.isNull()) {
                stored.set(name, column(field, value, ignoresUnknown));
            }
        });
        known.forEach((name, field) -> check(
                stored.has(name) || !Schemas.modeOf(field).equals("REQUIRED"), "Missing required field: " + name));
        return stored;
    }

    /** A row as {@code tabledata.list} gives it. */
    static JsonNode wire(JsonNode fields, JsonNode row, boolean micros) {
        ObjectNode wire = Json.MAPPER.createObjectNode();
        ArrayNode cells = wire.putArray("f");
        Schemas.byName(fields).forEach((name, field) -> {
            if (Schemas.modeOf(field).equals("REPEATED")) {
                ArrayNode items = cells.addObject().putArray("v");
                row.path(name).forEach(item -> items.addObject().set("v", cell(field, item, micros)));
            } else {
                cells.addObject().set("v", row.has(name) ? cell(field, row.path(name), micros) : NullNode.instance);
            }
        });
        return wire;
    }

    private static JsonNode cell(JsonNode field, JsonNode value, boolean micros) {
        if (value.isObject()) {
            return wire(field.path("fields"), value, micros);
        }
        return field.path("type").asText().equals("TIMESTAMP") && !micros
                ? TextNode.valueOf(
                        BigDecimal.valueOf(value.asLong(), MICRO_DIGITS).toPlainString())
                : value;
    }

    private static JsonNode column(JsonNode field, JsonNode value, boolean ignoresUnknown) {
        if (!Schemas.modeOf(field).equals("REPEATED")) {
            return single(field, value, ignoresUnknown);
        }
        check(value.isArray(), "Repeated field must be imported as a JSON array. Field: " + field.path("name"));
        ArrayNode items = Json.MAPPER.createArrayNode();
        for (JsonNode item : value) {
            check(!item.isNull(), "Only optional fields can be set to NULL. Field: " + field.path("name"));
            items.add(single(field, item, ignoresUnknown));
        }
        return items;
    }

    private static JsonNode single(JsonNode field, JsonNode value, boolean ignoresUnknown) {
        String type = field.path("type").asText();
        if (type.equals("RECORD")) {
            return stored(field.path("fields"), value, ignoresUnknown);
        }
        if (type.equals("JSON")) {
            return TextNode.valueOf(value.toString());
        }
        try {
            check(value.isValueNode(), "");
            return TextNode.valueOf(scalar(type, value.asText()));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "Could not convert value %s to %s. Field: %s".formatted(value, type, field.path("name")), e);
        }
    }

    private static String scalar(String type, String text) {
        return switch (type) {
            case "INTEGER" -> Long.toString(Long.parseLong(text));
            case "FLOAT" -> Double.toString(Double.parseDouble(text.replaceFirst("(?i)inf(inity)?$", "Infinity")));
            case "NUMERIC" -> decimal(text, 29, 9);
            case "BIGNUMERIC" -> decimal(text, 39, 38);
            case "BOOLEAN" -> {
                check(text.matches("(?i)true|false|1|0"), "");
                yield Boolean.toString(text.matches("(?i)true|1"));
            }
            case "BYTES" ->
                Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text));
            case "DATE" -> LocalDate.parse(text).toString();
            case "TIME" -> {
                check(text.matches(CLOCK), "");
                yield DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.parse(text));
            }
            case "DATETIME" -> {
                Matcher time = TIME.matcher(text);
                check(time.matches() && time.group(3) == null, "");
                yield DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local(time));
            }
            case "TIMESTAMP" -> micros(text);
            default -> text;
        };
    }

    /** A number is one of seconds. */
    private static String micros(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return Long.toString(
                    new BigDecimal(text).movePointRight(MICRO_DIGITS).longValueExact());
        }
        Instant instant = local(time)
                .atZone(time.group(3) == null ? ZoneOffset.UTC : ZoneId.of(time.group(3)))
                .toInstant();
        return Long.toString(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000);
    }

    private static LocalDateTime local(Matcher time) {
        return LocalDate.parse(time.group(1))
                .atTime(time.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(time.group(2)));
    }

    private static String decimal(String text, int wholeDigits, int scale) {
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        check(number.precision() - number.scale() <= wholeDigits && number.scale() <= scale, "");
        return number.setScale(Math.max(0, number.scale()), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    private static void check(boolean condition, String reason) {
        if (!condition) {
            throw new IllegalArgumentException(reason);
        }
    }
}
