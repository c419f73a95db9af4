package io.partita.ingest;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.math.IntMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the texts of one column of one file into values. */
final class ValueReader {

    private static final int NANOSECOND_DIGITS = 9;

    private final Binding binding;
    private final ValueType read;
    private final ValueType kept;
    private final Bounds bounds;
    private final ReadOptions options;
    private final Consumer<String> warn;
    private final NumberReader numbers;
    private final Times times;
    private final UnaryOperator<Object> conversion;
    private final @Nullable NestedValues nested;

    /** Each warning completes a sentence that starts with the value in hand. */
    ValueReader(Binding binding, Notations notations, int column, Consumer<String> warn) {
        this.binding = binding;
        this.read = binding.field().type();
        this.kept = requireNonNull(binding.type());
        this.bounds = binding.bounds();
        this.options = notations.options();
        this.warn = warn;
        this.numbers = new NumberReader(notations, column, warn);
        this.times = new Times(binding.field(), notations, column, warn);
        this.conversion = requireNonNull(Conversion.of(binding));
        this.nested = binding.nesting() == null ? null : new NestedValues(binding, notations, warn);
    }

    static boolean toBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new BadValue("is neither true nor false");
        };
    }

    Set<ZoneId> zonesWritten() {
        return times.zonesWritten();
    }

    /** @throws BadValue if the column cannot have it */
    @Nullable
    Object read(@Nullable String text) {
        Object value = typed(text);
        if (value == null && binding.required()) {
            throw new BadValue("is null, and the column is REQUIRED");
        }
        return value == null ? null : keep(value);
    }

    /** The value in the type of the files' column. */
    @Nullable
    Object typed(@Nullable String text) {
        if (text == null || read == ValueType.STRING) {
            return text;
        }
        String bare = CharMatcher.whitespace().trimFrom(text);
        return bare.isEmpty() ? null : parse(bare);
    }

    /** Such a value as the table's column keeps it. */
    Object keep(Object value) {
        return fit(read == kept ? value : conversion.apply(value));
    }

    private @Nullable Object parse(String text) {
        return switch (read) {
            case STRING -> text;
            case BOOLEAN -> toBoolean(text);
            case LONG -> numbers.toLong(text);
            case DOUBLE -> numbers.toDouble(text);
            case NUMERIC -> numbers.toDecimal(text);
            case TIMESTAMP, DATETIME -> times.read(text);
            case DATE -> date(LocalDateTime.ofInstant(times.read(text), ZoneOffset.UTC));
            case JSON -> nested == null ? JsonValues.parse(text).toString() : nested.read(JsonValues.parse(text));
        };
    }

    private LocalDate date(LocalDateTime time) {
        if (bounds.isExact() && !time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValue("has a time of day, which a date would lose. Make the column a timestamp");
        }
        return time.toLocalDate();
    }

    private Object fit(Object value) {
        int size = bounds.size();
        return switch (kept) {
            case STRING ->
                value instanceof String text && text.length() > size && text.codePointCount(0, text.length()) > size
                        ? tooLarge("characters")
                        : value;
            case LONG ->
                size < Long.SIZE && BigInteger.valueOf((Long) value).bitLength() >= size ? tooLarge("bits") : value;
            case DOUBLE ->
                size < Double.SIZE
                                && value instanceof Double real
                                && Double.isFinite(real)
                                && Float.isInfinite(real.floatValue())
                        ? tooLarge("bits")
                        : value;
            case NUMERIC -> rounded((BigDecimal) value);
            case TIMESTAMP, DATETIME -> cut(Times.inRange((Instant) value));
            case BOOLEAN, JSON, DATE -> value;
        };
    }

    private Object rounded(BigDecimal number) {
        if (number.stripTrailingZeros().scale() > bounds.scale()) {
            if (bounds.isExact()) {
                throw new BadValue("has more than the %d decimals of its column. Give the column a scale in %s"
                        .formatted(bounds.scale(), options.advice().types()));
            }
            warn.accept("is rounded to the " + bounds.scale() + " decimals of its column");
        }
        BigDecimal rounded = number.setScale(bounds.scale(), bounds.rounding());
        return rounded.precision() > bounds.size()
                ? tooLarge("digits, of which " + bounds.scale() + " are decimals")
                : rounded;
    }

    private Instant cut(Instant time) {
        int nanos = time.get(ChronoField.NANO_OF_SECOND);
        int excess = nanos == 0 ? 0 : nanos % IntMath.pow(10, NANOSECOND_DIGITS - bounds.scale());
        if (excess != 0 && bounds.isExact()) {
            throw BadValue.needingSetting("has more than the %d decimals of a second that its column keeps. %s"
                    .formatted(bounds.scale(), options.advice().finerTimes()));
        }
        return time.minusNanos(excess);
    }

    private Object tooLarge(String unit) {
        throw new BadValue("is too large for its column, which holds %d %s".formatted(bounds.size(), unit));
    }
}
