package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the values of one column look like, gathered in constant memory. */
final class ColumnProfile {
    /** Digits that are a name rather than a quantity: a leading zero, a phone number, 12E3, (1), 1- or an address. */
    private static final Pattern CODE =
            Pattern.compile("[-+]?0\\d.*|\\+\\d{7,}|\\d+[eE]\\d+|\\(\\d+\\)|\\d+-|\\d+(?:\\.\\d{3}){3}");

    private static final String ISO_DATE = "\\d{4}-\\d\\d?-\\d\\d?";

    /** Once so many values are not of a kind, and most are not, the rest are not tried. */
    private static final int PATIENCE = 100;

    /** The first shapes are those of a type's values. The others are remarked on if any value has them. */
    enum Shape {
        POINT_NUMBER(text -> DecimalMark.POINT.read(text) != null || Numbers.isNotFinite(text)),
        COMMA_NUMBER(text -> DecimalMark.COMMA.read(text) != null || Numbers.isNotFinite(text)),
        BOOLEAN("(?i)true|false"),
        DATE(matching(ISO_DATE).and(text -> DateOrder.DAY_FIRST.read(text) != null)),
        TIMESTAMP(matching(ISO_DATE + "(?: \\d\\d?:\\d\\d?:\\d\\d?|T\\d.*)")
                .and(text -> DateOrder.DAY_FIRST.read(text) != null)),
        /** Even with a year of two digits, which needs a format. */
        ANY_TIME(matching("\\d\\d?[-/](?:\\d\\d?|[A-Z][a-z]{2})[-/]\\d\\d")
                .or(text -> DateOrder.DAY_FIRST.read(text) != null || DateOrder.MONTH_FIRST.read(text) != null)),
        DIALLING_CODE("\\+\\d+"),
        DAY_NUMBER("[34]\\d{4}(?:[.,]\\d+)?"),
        CODE(ColumnProfile.CODE.asMatchPredicate()),
        SPACED_DIGITS("[\\d ]+ \\d+"),
        NOT_FINITE(Numbers::isNotFinite),
        SHORTENED(Numbers.SHORTENED.asMatchPredicate()),
        DECIMAL_COMMA(text -> text.contains(",") && DecimalMark.POINT.read(text) == null),
        /** Where commas separate values too, 1,5 is as likely a list. */
        SURE_DECIMAL_COMMA(
                DECIMAL_COMMA.test.and(matching("[1-9]\\d*,[1-9]\\d*").negate())),
        CLOCK(text -> text.contains(":")),
        MICROSECONDS(".*:\\d+[.,]\\d{3}0*[1-9].*");

        @SuppressWarnings("ImmutableEnumChecker")
        private final Predicate<String> test;

        Shape(Predicate<String> test) {
            this.test = test;
        }

        Shape(String pattern) {
            this(matching(pattern));
        }

        private static Predicate<String> matching(String pattern) {
            return Pattern.compile(pattern).asMatchPredicate();
        }
    }

    record Cell(long line, String text) {}

    private static final List<Shape> SHAPES = List.of(Shape.values());

    private final @Nullable TimeFormat format;
    private final Multiset<Shape> hits = EnumMultiset.create(Shape.class);
    private final Map<Shape, Cell> firstMisses = new EnumMap<>(Shape.class);
    private final Map<DecimalMark, NumberRange> ranges =
            Map.of(DecimalMark.POINT, new NumberRange(), DecimalMark.COMMA, new NumberRange());
    private final Set<String> symbols = new HashSet<>();
    private long count;
    private @Nullable Cell first;
    private @Nullable Cell padded;
    private @Nullable Cell twoWays;

    /** Times in the given format count as times too. */
    ColumnProfile(@Nullable TimeFormat format) {
        this.format = format;
    }

    void add(long line, String original) {
        Cell cell = new Cell(line, CharMatcher.whitespace().trimFrom(original));
        if (cell.text().isEmpty()) {
            return;
        }
        first = requireNonNullElse(first, cell);
        padded = padded == null && !cell.text().equals(original) ? new Cell(line, original) : padded;
        boolean matters = all(Shape.POINT_NUMBER) || all(Shape.COMMA_NUMBER) || all(Shape.ANY_TIME);
        for (Shape shape : SHAPES) {
            long found = hits.count(shape);
            boolean tried = shape.compareTo(Shape.DAY_NUMBER) > 0
                    ? matters && found == 0
                    : count - found < Math.max(PATIENCE, found);
            if (tried
                    && (shape.test.test(cell.text())
                            || (shape == Shape.ANY_TIME && format != null && format.read(cell.text()) != null))) {
                hits.add(shape);
            } else {
                firstMisses.putIfAbsent(shape, cell);
            }
        }
        count++;
        if (all(Shape.POINT_NUMBER) || all(Shape.COMMA_NUMBER)) {
            measure(cell);
        }
    }

    boolean all(Shape shape) {
        return hits.count(shape) == count;
    }

    boolean any(Shape shape) {
        return hits.count(shape) > 0;
    }

    /** The first value without a shape that at least half have. */
    Optional<Cell> oddOneOut(Shape shape) {
        return Optional.ofNullable(firstMisses.get(shape)).filter(_ -> hits.count(shape) * 2L >= count);
    }

    /** Null if the column has no values. */
    @Nullable
    Cell first() {
        return first;
    }

    /** The first value with spaces around it. */
    @Nullable
    Cell padded() {
        return padded;
    }

    /** The first number that the two decimal marks read differently. */
    @Nullable
    Cell twoWays() {
        return twoWays;
    }

    /** The currency and percent signs of its numbers. */
    Set<String> symbols() {
        return symbols;
    }

    NumberRange range(DecimalMark mark) {
        return requireNonNull(ranges.get(mark));
    }

    private void measure(Cell cell) {
        BigDecimal point = DecimalMark.POINT.read(cell.text());
        BigDecimal comma = DecimalMark.COMMA.read(cell.text());
        range(DecimalMark.POINT).add(point);
        range(DecimalMark.COMMA).add(comma);
        boolean same = point != null && comma != null && point.compareTo(comma) == 0;
        twoWays = twoWays != null || same || Numbers.isNotFinite(cell.text()) ? twoWays : cell;
        symbols.add(DecimalMark.symbolOf(cell.text()));
        symbols.remove("");
    }
}
