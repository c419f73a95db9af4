package io.partita.ingest;

import com.fasterxml.jackson.core.io.NumberInput;
import com.google.common.primitives.Longs;
import io.partita.ingest.ReadOptions.Rule;
import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the numbers of one column. */
final class NumberReader {
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(?:inity)?");

    /** Programs print a double with six digits by default, and write a round number such as 1e+05 with fewer. */
    private static final int FEWEST_PRINTED_DIGITS = 4;

    private final Notation<BigDecimal> notation;
    private final int column;
    private final ReadOptions options;
    private final Consumer<String> warn;
    private String symbol = "";

    NumberReader(Notations notations, int column, Consumer<String> warn) {
        this.notation = notations.numbers();
        this.column = column;
        this.options = notations.options();
        this.warn = warn;
    }

    static boolean isNotFinite(String text) {
        return Character.isLetter(text.charAt(text.length() - 1))
                && NOT_FINITE.matcher(text).matches();
    }

    long toLong(String text) {
        if (Longs.tryParse(text) instanceof Long plain) {
            return plain;
        }
        BigDecimal number = read(text);
        if (number.scale() < 0 && (text.contains("E+") || number.precision() >= FEWEST_PRINTED_DIGITS)) {
            requireJson();
        }
        try {
            return number.longValueExact();
        } catch (ArithmeticException _) {
            throw new BadValue("is not a whole number of at most 64 bits");
        }
    }

    double toDouble(String text) {
        char mark = notation.wayOf(column) instanceof DecimalMark known ? known.mark() : '0';
        double value;
        if (isPlain(text, mark)) {
            value = NumberInput.parseDouble(mark == ',' ? text.replace(',', '.') : text, true);
        } else if (isNotFinite(text)) {
            return text.equalsIgnoreCase("nan")
                    ? Double.NaN
                    : (text.startsWith("-") ? -1 : 1) * Double.POSITIVE_INFINITY;
        } else {
            value = read(text).doubleValue();
        }
        if (Double.isInfinite(value)) {
            throw new BadValue("is too large for a double");
        }
        return value;
    }

    BigDecimal toDecimal(String text) {
        if (ValueShape.SHORTENED.fits(text)) {
            requireJson();
        }
        return read(text);
    }

    private BigDecimal read(String text) {
        BigDecimal number = notation.read(column, text);
        if (number == null) {
            throw new BadValue("is not a number");
        }
        String written = DecimalMark.symbolOf(text).orElse("");
        if (written.contains("%") && !options.has(Rule.DROP_PERCENT)) {
            throw new BadValue("has a percent sign, so it could be %s or %s. Remove it, or make the column a string"
                    .formatted(number, number.movePointLeft(2)));
        }
        if (!written.isEmpty() && !written.equals(symbol)) {
            if (!symbol.isEmpty()) {
                throw new BadValue(
                        "has another sign than the %s of earlier values. Make the column a string".formatted(symbol));
            }
            symbol = written;
            warn.accept("is read without its " + symbol + ". To keep that, make the column a string");
        }
        return number;
    }

    /** Only in JSON is an exponent sure to stand for zeros. */
    private void requireJson() {
        if (options.csv() != null) {
            throw new BadValue(
                    "has lost its last digits, as when a spreadsheet shortens a long number. Export it in full, or give the column the type double in "
                            + options.advice().types());
        }
    }

    /** Digits with at most one mark, which is what nearly every file has. */
    private static boolean isPlain(String text, char mark) {
        int marks = 0;
        for (int at = text.charAt(0) == '-' ? 1 : 0; at < text.length() - 1; at++) {
            char next = text.charAt(at);
            if ((next < '0' || next > '9') && (next != mark || ++marks > 1)) {
                return false;
            }
        }
        char last = text.charAt(text.length() - 1);
        return last >= '0' && last <= '9';
    }
}
