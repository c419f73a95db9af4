package io.partita.template.value;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's numbers: bool, int, float and Decimal, and the conversions between them. */
public final class Numbers {
    private static final String DIGITS = "\\d++(?:_\\d++)*+";
    private static final Pattern FLOAT =
            Pattern.compile("(?i)[-+]?(?:D(?:\\.(?:D)?)?|\\.D)(?:e[-+]?D)?".replace("D", DIGITS));
    private static final Pattern INTEGER = Pattern.compile("([-+]?)(0[box]_?)?([0-9a-z]++(?:_[0-9a-z]++)*+)");
    private static final Map<Character, Integer> RADIXES = Map.of('b', 2, 'o', 8, 'x', 16);
    private static final int MAX_ROUNDING_DIGITS = 400;

    private Numbers() {}

    public static boolean isNumber(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    /** Whether the value is an int, which a bool is too. */
    public static boolean isInteger(@Nullable Object value) {
        return value instanceof Long
                || value instanceof Integer
                || value instanceof BigInteger
                || value instanceof Boolean;
    }

    /** The number as a Long if it fits. */
    public static Number narrow(BigInteger value) {
        weigh(value.bitLength());
        return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
    }

    /** Multiplying, dividing and printing a number take time that grows with the square of its length. */
    static void weigh(long bits) {
        Limits.checkBits((double) bits);
        if (bits > Long.SIZE) {
            Limits.copy(bits * bits / 512);
        }
    }

    public static BigInteger toInteger(@Nullable Object value) {
        if (!isInteger(value)) {
            throw mismatch(value, "an integer");
        }
        return value instanceof Long number
                ? BigInteger.valueOf(number)
                : exact(value).toBigInteger();
    }

    /** An int as a position or a count; one beyond any length is clamped. */
    public static long toIndex(@Nullable Object value) {
        return (long) Math.clamp(toInteger(value).doubleValue(), -Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    public static double toDouble(@Nullable Object value) {
        if (value instanceof Double number) {
            return number;
        }
        double converted = exact(value).doubleValue();
        if (Double.isInfinite(converted)) {
            throw new PartitaException("the number is too large for a float");
        }
        return converted;
    }

    public static BigDecimal exact(@Nullable Object value) {
        return switch (value) {
            case Boolean flag -> flag ? BigDecimal.ONE : BigDecimal.ZERO;
            case BigDecimal decimal -> {
                weigh(3 * (decimal.precision() + Math.abs((long) decimal.scale())));
                yield decimal;
            }
            case BigInteger big -> {
                weigh(big.bitLength());
                yield new BigDecimal(big);
            }
            case Double number when Double.isFinite(number) -> new BigDecimal(number);
            case Double number ->
                throw new PartitaException("cannot convert " + Floats.repr(number) + " to an exact number");
            case Number number -> BigDecimal.valueOf(number.longValue());
            case null, default -> throw mismatch(value, "a number");
        };
    }

    public static Number negate(@Nullable Object value) {
        return switch (value) {
            case Double number -> Double.valueOf(-number);
            case BigDecimal decimal -> decimal.negate();
            case null, default -> narrow(exact(value).toBigInteger().negate());
        };
    }

    /** Unary plus, which turns a bool into an int. */
    public static Number plus(@Nullable Object value) {
        return value instanceof Number number ? number : narrow(exact(value).toBigInteger());
    }

    public static Number abs(@Nullable Object value) {
        if (value instanceof Double number) {
            return Math.abs(number);
        }
        return exact(value).signum() < 0 ? negate(value) : plus(value);
    }

    /** Python's {@code round(value, digits)}: halves go to the even neighbour, and the type stays. */
    public static Number round(@Nullable Object value, long digits) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            return number;
        }
        Limits.spend(20);
        BigDecimal rounded = exact(value)
                .setScale(Math.clamp(digits, -MAX_ROUNDING_DIGITS, MAX_ROUNDING_DIGITS), RoundingMode.HALF_EVEN);
        if (value instanceof Double number) {
            return Math.copySign(rounded.doubleValue(), number);
        }
        return value instanceof BigDecimal ? rounded : narrow(rounded.toBigInteger());
    }

    /** Python's {@code float(text)}, or null if it is no float. */
    public static @Nullable Double parseFloat(String text) {
        String stripped = Text.lower(Text.strip(text));
        return switch (stripped) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "+nan", "-nan" -> Double.NaN;
            default ->
                FLOAT.matcher(Limits.metered(stripped)).matches() ? Double.valueOf(stripped.replace("_", "")) : null;
        };
    }

    /** Python's {@code int(text, base)}, or null if it is no integer. */
    public static @Nullable Number parseInteger(String text, long base) {
        Matcher parts = INTEGER.matcher(Limits.metered(Text.lower(Text.strip(text))));
        if (!parts.matches()) {
            return null;
        }
        Limits.checkBits(text.length());
        String prefix = requireNonNullElse(parts.group(2), "");
        int announced = prefix.isEmpty() ? 10 : RADIXES.getOrDefault(prefix.charAt(1), 10);
        int radix = base == 0 ? announced : Math.clamp(base, 1, Character.MAX_RADIX + 1);
        try {
            String digits = (radix == announced && radix != 10 ? "" : prefix) + parts.group(3);
            return narrow(new BigInteger(parts.group(1) + digits.replace("_", ""), radix));
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static PartitaException mismatch(@Nullable Object value, String expected) {
        Values.requireDefined(value);
        return new PartitaException("expected " + expected + ", not " + Values.typeName(value));
    }
}
