package io.partita.template.value;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's format mini-language, such as {@code >10,.2f}. {@code precision} is negative when it is not given. */
public record FormatSpecification(
        String fill,
        String align,
        String sign,
        boolean alternate,
        boolean zeroPadded,
        int width,
        String grouping,
        int precision,
        String type) {
    private static final Pattern SYNTAX =
            Pattern.compile("(?s)(?:(.)?([<>=^]))?([-+ ]?)(#?)(0?)(\\d{0,7})([,_]?)(?:\\.(\\d{1,4}))?([a-zA-Z%]?)");
    private static final int DEFAULT_PRECISION = 6;

    /** Python's {@code format(value, specification)}. */
    public static String format(@Nullable Object value, String specification) {
        if (specification.isEmpty()) {
            return Values.str(value);
        }
        if (value instanceof Operand operand) {
            return operand.format(specification);
        }
        Matcher parts = SYNTAX.matcher(Limits.metered(specification));
        if (!parts.matches()) {
            throw new PartitaException("'" + specification + "' is not a format specification");
        }
        boolean zeroPadded = !parts.group(5).isEmpty();
        return new FormatSpecification(
                        requireNonNullElse(parts.group(1), zeroPadded ? "0" : " "),
                        requireNonNullElse(parts.group(2), ""),
                        parts.group(3),
                        !parts.group(4).isEmpty(),
                        zeroPadded,
                        Integer.parseInt("0" + parts.group(6)),
                        parts.group(7),
                        parts.group(8) == null ? -1 : Integer.parseInt(parts.group(8)),
                        parts.group(9))
                .apply(value);
    }

    String apply(@Nullable Object value) {
        Limits.spend(20);
        if (value instanceof String text
                && (type.isEmpty() || type.equals("s"))
                && sign.isEmpty()
                && grouping.isEmpty()
                && !alternate
                && !align.equals("=")) {
            return pad("", precision < 0 ? text : Text.head(text, precision), align.isEmpty() ? "<" : align);
        }
        if (Numbers.isInteger(value) && type.matches("[dxXob]?") && precision < 0) {
            return integer(Numbers.toInteger(value), 0);
        }
        if (Numbers.isNumber(value)
                && type.matches(value instanceof BigDecimal ? "[fF%]?" : "[eEfFgG%]?")
                && !alternate
                && !(type.isEmpty() && precision >= 0 && !(value instanceof Double))) {
            return fractional(value instanceof BigDecimal ? value : Numbers.toDouble(value));
        }
        Values.requireDefined(value);
        throw new PartitaException(
                "this format specification is not supported for a value of type " + Values.typeName(value));
    }

    String integer(BigInteger value, int minimumDigits) {
        int radix = switch (type) {
            case "x", "X" -> 16;
            case "o" -> 8;
            case "b" -> 2;
            default -> 10;
        };
        String digits = value.abs().toString(radix);
        digits = Text.repeat("0", (long) minimumDigits - digits.length()) + digits;
        String prefix = signOf(value.signum() < 0) + (alternate && radix != 10 ? "0" + type : "");
        return number(prefix, inCase(digits), "", radix == 10 ? 3 : 4);
    }

    private String fractional(Object value) {
        String suffix = type.equals("%") ? "%" : "";
        Object scaled = suffix.isEmpty()
                ? value
                : value instanceof BigDecimal decimal
                        ? decimal.movePointRight(2)
                        : PyOperator.MULTIPLY.apply(value, 100L);
        String prefix = signOf(Values.str(scaled).startsWith("-"));
        if (scaled instanceof Double number && !Double.isFinite(number)) {
            return pad(prefix, inCase(Floats.repr(Math.abs(number))) + suffix, numberAlignment());
        }
        String text = inCase(digits(Numbers.abs(scaled)));
        String rest = Text.stripStart(text, Character::isDigit);
        return number(prefix, text.substring(0, text.length() - rest.length()), rest + suffix, 3);
    }

    private String digits(Number magnitude) {
        BigDecimal exact = Numbers.exact(magnitude);
        int decimals = precision >= 0
                ? precision
                : magnitude instanceof BigDecimal ? Math.max(0, exact.scale()) : DEFAULT_PRECISION;
        int significant = Math.max(1, decimals);
        return switch (type) {
            case "e", "E" -> Floats.scientific(exact, decimals);
            case "g", "G" -> Floats.general(exact, significant, significant);
            case "" ->
                precision < 0
                        ? Values.str(magnitude)
                        : Floats.general(exact, significant, significant - 1).replaceFirst("^\\d+$", "$0.0");
            default -> Floats.fixed(exact, decimals);
        };
    }

    private String number(String prefix, String whole, String rest, int groupSize) {
        int zeroFilledWidth =
                fill.equals("0") && numberAlignment().equals("=") ? width - prefix.length() - rest.length() : 0;
        Limits.spend(20);
        Limits.visit(zeroFilledWidth);
        StringBuilder reversed = new StringBuilder();
        for (int count = 0; count < whole.length() || reversed.length() < zeroFilledWidth; count++) {
            reversed.append(count > 0 && count % groupSize == 0 ? grouping : "");
            reversed.append(count < whole.length() ? whole.charAt(whole.length() - 1 - count) : '0');
        }
        return pad(prefix, reversed.reverse() + rest, numberAlignment());
    }

    private String numberAlignment() {
        return !align.isEmpty() ? align : zeroPadded ? "=" : ">";
    }

    private String signOf(boolean negative) {
        return negative ? "-" : sign.replace("-", "");
    }

    private String inCase(String text) {
        return type.matches("[A-Z]") ? text.toUpperCase(Locale.ROOT) : text;
    }

    private String pad(String prefix, String body, String alignment) {
        long missing = (long) width - prefix.length() - Text.length(body);
        return switch (alignment) {
            case "<" -> prefix + body + Text.repeat(fill, missing);
            case "^" -> Text.repeat(fill, missing / 2) + prefix + body + Text.repeat(fill, missing - missing / 2);
            case "=" -> prefix + Text.repeat(fill, missing) + body;
            default -> Text.repeat(fill, missing) + prefix + body;
        };
    }
}
