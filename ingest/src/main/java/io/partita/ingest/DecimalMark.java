package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way of writing numbers. Each takes a currency or percent sign, and a minus in front, behind or as brackets. */
public enum DecimalMark implements Notation.Way<BigDecimal> {
    /** {@code 1,234.5} */
    POINT('.', "(?:,\\d\\d){0,20}(?:[,'’\\h]\\d{3}){1,20}"),
    /** {@code 1.234,5} */
    COMMA(',', "(?:[.'’\\h]\\d{3}){1,20}");

    private static final Set<String> SIGNS = Set.of("", "+", "-", "−", "()");
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    private static final Pattern SYMBOL = Pattern.compile("[\\p{Sc}%]");

    private final char mark;
    private final Pattern syntax;

    DecimalMark(char mark, String groups) {
        this.mark = mark;
        this.syntax = Pattern.compile("([-+−(]?)(?:\\p{Sc}\\h?)?([-−]?)(\\d{0,400}|[1-9]\\d{0,2}" + groups + ")(?:["
                + mark + "](\\d{0,400}))?([eE][-+]?\\d{1,3})?(-?)(?:\\h?[\\p{Sc}%])?(\\)?)");
    }

    public char mark() {
        return mark;
    }

    /** The currency or percent sign of a number. */
    static Optional<String> symbolOf(String number) {
        return Optional.of(SYMBOL.matcher(number)).filter(Matcher::find).map(Matcher::group);
    }

    @Override
    public @Nullable BigDecimal read(String text) {
        if (Longs.tryParse(text) instanceof Long plain) {
            return BigDecimal.valueOf(plain);
        }
        Matcher parts = syntax.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String digits = DIGIT.retainFrom(parts.group(3)) + "." + requireNonNullElse(parts.group(4), "");
        String sign = parts.group(1) + parts.group(2) + parts.group(6) + parts.group(7);
        if (digits.equals(".") || !SIGNS.contains(sign)) {
            return null;
        }
        BigDecimal magnitude = new BigDecimal(digits + requireNonNullElse(parts.group(5), ""));
        return sign.isEmpty() || sign.equals("+") ? magnitude : magnitude.negate();
    }

    @Override
    public String setting() {
        return "'" + mark + "'";
    }
}
