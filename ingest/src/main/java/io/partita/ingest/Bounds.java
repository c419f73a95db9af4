package io.partita.ingest;

import java.math.RoundingMode;

/**
 * What a column can hold.
 *
 * @param size the characters of a string, the bits of a long or a double, or the digits of a numeric
 * @param scale the decimals of a numeric, or of a time's seconds
 * @param rounding for a value that is finer than that; {@code UNNECESSARY} refuses it. Times can only be cut
 */
public record Bounds(int size, int scale, RoundingMode rounding) {
    public static Bounds exact(int size, int scale) {
        return new Bounds(size, scale, RoundingMode.UNNECESSARY);
    }

    public static Bounds widest(ValueType type) {
        return switch (type) {
            case LONG, DOUBLE -> exact(Long.SIZE, 0);
            case NUMERIC -> exact(38, 9);
            case TIMESTAMP, DATETIME -> exact(0, 9);
            case BOOLEAN, STRING, JSON, DATE -> exact(Integer.MAX_VALUE, 0);
        };
    }

    boolean isExact() {
        return rounding == RoundingMode.UNNECESSARY;
    }
}
