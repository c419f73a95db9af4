package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the values of one column look like, gathered in constant memory. */
final class ColumnProfile {
    /** Once so many values lack a shape, and most do, the rest are not tried. */
    private static final int PATIENCE = 100;

    record Cell(long line, String text) {}

    /** How large and how fine the numbers are, as one decimal mark reads them. */
    record Range(int bits, int wholeDigits, int scale, boolean whole, boolean fitDouble) {
        static final Range EMPTY = new Range(0, 0, 0, true, true);

        Range with(BigDecimal number) {
            double nearest = number.doubleValue();
            return new Range(
                    Math.max(bits, number.unscaledValue().bitLength()),
                    Math.max(wholeDigits, number.precision() - number.scale()),
                    Math.max(scale, number.scale()),
                    whole && number.scale() == 0,
                    fitDouble && Double.isFinite(nearest) && number.compareTo(BigDecimal.valueOf(nearest)) == 0);
        }
    }

    final Map<DecimalMark, Range> ranges = new EnumMap<>(DecimalMark.class);
    final Set<String> symbols = new HashSet<>();
    final Map<ValueShape, Cell> firstWith = new EnumMap<>(ValueShape.class);

    @Nullable
    Cell first;

    @Nullable
    Cell padded;

    private final Map<ValueShape, Cell> firstWithout = new EnumMap<>(ValueShape.class);
    private final Multiset<ValueShape> hits = EnumMultiset.create(ValueShape.class);
    private long count;

    /** A value in the given format counts as a time too. */
    void add(long line, String original, @Nullable TimeFormat format) {
        String text = CharMatcher.whitespace().trimFrom(original);
        if (text.isEmpty()) {
            return;
        }
        Cell cell = new Cell(line, text);
        first = requireNonNullElse(first, cell);
        padded = padded == null && !text.equals(original) ? new Cell(line, original) : padded;
        boolean numbers = all(ValueShape.POINT_NUMBER) || all(ValueShape.COMMA_NUMBER);
        boolean typed = numbers || all(ValueShape.TIME);
        for (ValueShape shape : ValueShape.values()) {
            long found = hits.count(shape);
            boolean tried = shape.countsOnce() ? typed && found == 0 : count - found < Math.max(PATIENCE, found);
            if (tried
                    && (shape.fits(text)
                            || (shape == ValueShape.TIME && format != null && format.read(text) != null))) {
                hits.add(shape);
                firstWith.putIfAbsent(shape, cell);
            } else {
                firstWithout.putIfAbsent(shape, cell);
            }
        }
        count++;
        for (DecimalMark mark : DecimalMark.values()) {
            if (numbers && mark.read(text) instanceof BigDecimal number) {
                ranges.put(mark, ranges.getOrDefault(mark, Range.EMPTY).with(number));
            }
        }
        if (numbers && Longs.tryParse(text) == null) {
            DecimalMark.symbolOf(text).ifPresent(symbols::add);
        }
    }

    boolean all(ValueShape shape) {
        return hits.count(shape) == count;
    }

    boolean any(ValueShape shape) {
        return hits.contains(shape);
    }

    /** The first value without a shape that at least half have. */
    @Nullable
    Cell oddOneOut(ValueShape shape) {
        return hits.count(shape) * 2L >= count ? firstWithout.get(shape) : null;
    }
}
