package io.partita.template.value;

import io.partita.base.PartitaException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code format % values}. */
final class PercentFormat {
    private static final Pattern FIELD =
            Pattern.compile("(?s)%(?:\\(([^)]*)\\))?([-+ #0]*)(\\d{0,7})(?:\\.(\\d{0,4}))?[hlL]?(.?)");

    private final @Nullable Object values;
    private final Iterator<@Nullable Object> remaining;

    private PercentFormat(@Nullable Object values) {
        this.values = values;
        this.remaining = (values instanceof Tuple tuple ? tuple : Tuple.of(values)).iterator();
    }

    static String format(String format, @Nullable Object values) {
        PercentFormat formatter = new PercentFormat(values);
        String text = Text.replaceAll(FIELD, format, formatter::field);
        boolean subscriptable = values instanceof Map
                || values instanceof Undefined
                || (values instanceof List && !(values instanceof Tuple));
        if (formatter.remaining.hasNext() && !subscriptable) {
            throw new PartitaException("the format has fewer placeholders than there are values");
        }
        return text;
    }

    private String field(MatchResult field) {
        if (field.group().equals("%%")) {
            return "%";
        }
        String type = field.group(5);
        if (!type.matches("[srcdiuxXoeEfFgG]")) {
            throw new PartitaException("'" + field.group() + "' is not a supported format; write a percent sign as %%");
        }
        Object value = field.group(1) == null ? next() : named(field.group(1));
        int precision = field.group(4) == null ? -1 : Integer.parseInt("0" + field.group(4));
        return switch (type) {
            case "s" -> textField(field, precision).apply(Values.str(value));
            case "r" -> textField(field, precision).apply(Values.repr(value));
            case "c" -> textField(field, -1).apply(character(value));
            case "d", "i", "u" ->
                numberField(field, -1, "d").integer(Numbers.exact(value).toBigInteger(), precision);
            case "x", "X", "o" -> numberField(field, -1, type).integer(Numbers.toInteger(value), precision);
            default -> numberField(field, precision, type).apply(Numbers.toDouble(value));
        };
    }

    private static String character(@Nullable Object value) {
        if (value instanceof String text && Text.length(text) == 1) {
            return text;
        }
        int code = (int) Numbers.toIndex(value);
        if (!Character.isValidCodePoint(code)) {
            throw new PartitaException(code + " is not the code of a character");
        }
        return Character.toString(code);
    }

    private static FormatSpecification textField(MatchResult field, int precision) {
        return new FormatSpecification(
                " ", field.group(2).contains("-") ? "<" : ">", "", false, false, width(field), "", precision, "s");
    }

    private static FormatSpecification numberField(MatchResult field, int precision, String type) {
        String flags = field.group(2);
        boolean left = flags.contains("-");
        boolean zeroPadded = flags.contains("0") && !left;
        String sign = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        return new FormatSpecification(
                zeroPadded ? "0" : " ",
                left ? "<" : "",
                sign,
                flags.contains("#"),
                zeroPadded,
                width(field),
                "",
                precision,
                type);
    }

    private static int width(MatchResult field) {
        return Integer.parseInt("0" + field.group(3));
    }

    private @Nullable Object next() {
        if (!remaining.hasNext()) {
            throw new PartitaException("the format has more placeholders than there are values");
        }
        return remaining.next();
    }

    private @Nullable Object named(String key) {
        if (values instanceof Map<?, ?> map && map.containsKey(key)) {
            return map.get(key);
        }
        throw new PartitaException("the format needs a dict with the key '" + key + "'");
    }
}
