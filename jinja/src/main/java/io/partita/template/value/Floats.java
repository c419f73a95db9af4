package io.partita.template.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Python's ways of writing a float. */
public final class Floats {
    private static final int LAST_PLAIN_EXPONENT = 15;
    private static final int FIRST_PLAIN_EXPONENT = -4;

    private Floats() {}

    /** The shortest text that reads back as the same float. */
    public static String repr(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        if (value == 0) {
            return Double.toString(value);
        }
        Limits.spend(10);
        BigDecimal digits = BigDecimal.valueOf(Math.abs(value)).stripTrailingZeros();
        String sign = value < 0 ? "-" : "";
        if (exponent(digits) < FIRST_PLAIN_EXPONENT || exponent(digits) > LAST_PLAIN_EXPONENT) {
            return sign + scientific(digits, digits.precision() - 1);
        }
        return sign + digits.toPlainString() + (digits.scale() <= 0 ? ".0" : "");
    }

    public static String fixed(BigDecimal magnitude, int decimals) {
        Limits.spend(2L * decimals + magnitude.precision());
        return magnitude.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    public static String scientific(BigDecimal magnitude, int decimals) {
        BigDecimal rounded = magnitude.round(new MathContext(decimals + 1, RoundingMode.HALF_EVEN));
        int exponent = exponent(rounded);
        return fixed(rounded.scaleByPowerOfTen(-exponent), decimals) + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** The {@code g} format, which is scientific from {@code exponentLimit} on and drops trailing zeros. */
    public static String general(BigDecimal magnitude, int significantDigits, int exponentLimit) {
        BigDecimal rounded = magnitude
                .round(new MathContext(significantDigits, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
        int exponent = exponent(rounded);
        return exponent < FIRST_PLAIN_EXPONENT || exponent >= exponentLimit
                ? scientific(rounded, rounded.precision() - 1)
                : rounded.toPlainString();
    }

    private static int exponent(BigDecimal value) {
        return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
    }
}
