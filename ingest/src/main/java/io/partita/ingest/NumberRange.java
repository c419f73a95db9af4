package io.partita.ingest;

import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds some numbers without changing any. */
final class NumberRange {
    private static final int MAX_DIGITS = 38;

    private boolean empty = true;
    private boolean whole = true;
    private boolean fitsDouble = true;
    private int bits;
    private int scale;
    private int wholeDigits;

    void add(@Nullable BigDecimal number) {
        if (number != null) {
            empty = false;
            whole &= number.scale() == 0;
            bits = Math.max(bits, number.unscaledValue().bitLength());
            scale = Math.max(scale, number.scale());
            wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
            double nearest = number.doubleValue();
            fitsDouble &=
                    Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(number) == 0;
        }
    }

    boolean isEmpty() {
        return empty;
    }

    boolean hasDecimals() {
        return scale > 0;
    }

    /** Null if no type has so many digits. */
    @Nullable
    Binding narrowest(Function<ValueType, Field> field) {
        if (whole && bits < Long.SIZE) {
            return Binding.of(
                    field.apply(ValueType.LONG), Bounds.exact(bits < Integer.SIZE ? Integer.SIZE : Long.SIZE, 0));
        }
        if (!whole && fitsDouble) {
            return Binding.of(field.apply(ValueType.DOUBLE));
        }
        return wholeDigits + scale > MAX_DIGITS
                ? null
                : Binding.of(field.apply(ValueType.NUMERIC), Bounds.exact(wholeDigits + scale, scale));
    }
}
