package io.partita.ingest;

import io.partita.ingest.ColumnProfile.Cell;
import io.partita.ingest.ColumnProfile.Range;
import io.partita.ingest.ReadOptions.Rule;
import io.partita.ingest.TextRecords.Heading;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a column the narrowest type that changes none of its values. If a few values keep it text, it says so. */
record Inference(Heading heading, ColumnProfile values, ReadOptions options, BiConsumer<Cell, String> warn) {
    private static final Pattern DATE_NAME = Pattern.compile("(?i)(?:.*[_ ])?(?:date|day|on|at)");
    private static final int MAX_DIGITS = 38;

    /** Takes whether the file is known to have decimal commas. */
    boolean isNumeric(boolean commas) {
        return heading.type() == null
                && (values.all(ValueShape.POINT_NUMBER) || (commas && values.all(ValueShape.COMMA_NUMBER)))
                && values.any(ValueShape.FINITE)
                && !values.any(ValueShape.CODE)
                && !values.all(ValueShape.DIALLING_CODE)
                && (commas || !values.any(ValueShape.SPACED_DIGITS))
                && values.symbols.size() < 2
                && (options.has(Rule.DROP_PERCENT) || !values.symbols.contains("%"));
    }

    /** Takes a way to find the column's decimal mark, which is asked only if that matters. */
    Binding ofNumbers(Function<String, DecimalMark> markOf) {
        Range range = values.ranges.getOrDefault(DecimalMark.POINT, Range.EMPTY);
        try {
            if (values.firstWith.get(ValueShape.MARKED) instanceof Cell marked) {
                range = values.ranges.getOrDefault(markOf.apply(marked.text()), Range.EMPTY);
            }
        } catch (BadValue _) {
            // Reading the file settles it from all the rows, or says why it cannot.
            return widest(ValueType.DOUBLE);
        }
        if (values.all(ValueShape.DAY_NUMBER)
                && DATE_NAME.matcher(heading.name()).matches()) {
            warnOf(values.first, "may be a date that a spreadsheet saved as a count of days. It is read as a number");
        }
        if (values.any(ValueShape.SHORTENED) && range.scale() == 0 && options.csv() != null) {
            // As doubles, ids that a spreadsheet has spoilt would pass.
            return widest(ValueType.LONG);
        }
        if (values.any(ValueShape.NOT_FINITE) || (!range.whole() && range.fitDouble())) {
            return widest(ValueType.DOUBLE);
        }
        if (range.whole() && range.bits() < Long.SIZE) {
            return sized(ValueType.LONG, range.bits() < Integer.SIZE ? Integer.SIZE : Long.SIZE, 0);
        }
        int digits = range.wholeDigits() + range.scale();
        return digits <= MAX_DIGITS
                ? sized(ValueType.NUMERIC, digits, range.scale())
                : text(values.first, "is among more digits than a number can have");
    }

    Binding ofOthers() {
        if (heading.type() == ValueType.JSON) {
            return widest(ValueType.JSON);
        }
        if (values.first == null) {
            return options.has(Rule.EMPTY_IS_INTEGER)
                    ? sized(ValueType.LONG, Integer.SIZE, 0)
                    : widest(ValueType.STRING);
        }
        if (values.all(ValueShape.TIME) && !values.all(ValueShape.POINT_NUMBER)) {
            boolean anySpelling =
                    !options.has(Rule.INFER_ISO_DATES) || options.spelling().dateOrder() != null;
            ValueType type = values.any(ValueShape.CLOCK) ? ValueType.TIMESTAMP : ValueType.DATE;
            return anySpelling || values.all(ValueShape.ISO_DATE) || values.all(ValueShape.ISO_TIMESTAMP)
                    ? sized(type, 0, values.any(ValueShape.MICROSECONDS) ? 6 : 3)
                    : text(values.first, "looks like a date but is not written as 2024-01-31 or 2024-01-31 23:59:59");
        }
        if (heading.type() == ValueType.STRING) {
            return widest(ValueType.STRING);
        }
        return values.all(ValueShape.BOOLEAN) ? widest(ValueType.BOOLEAN) : explainedText();
    }

    private Binding explainedText() {
        for (ValueShape shape :
                List.of(ValueShape.POINT_NUMBER, ValueShape.COMMA_NUMBER, ValueShape.TIME, ValueShape.BOOLEAN)) {
            if (values.oddOneOut(shape) instanceof Cell odd) {
                String kind = shape == ValueShape.BOOLEAN
                        ? "true or false"
                        : shape == ValueShape.TIME ? "a date" : "a number";
                return text(odd, "is not " + kind + " like other values");
            }
        }
        if (values.all(ValueShape.POINT_NUMBER) ? !values.symbols.isEmpty() : values.all(ValueShape.COMMA_NUMBER)) {
            return text(values.first, "looks like a number, but the column's marks or signs leave its meaning open");
        }
        warnOf(values.padded, "has spaces around it, which are kept");
        return widest(ValueType.STRING);
    }

    private Binding text(@Nullable Cell cell, String why) {
        String setting = options.advice().types();
        warnOf(cell, why + ", so the column is text. To choose its type, set " + setting);
        return widest(ValueType.STRING);
    }

    private Binding widest(ValueType type) {
        return Binding.of(Field.of(heading.name(), type));
    }

    private Binding sized(ValueType type, int size, int scale) {
        return Binding.of(Field.of(heading.name(), type), Bounds.exact(size, scale));
    }

    private void warnOf(@Nullable Cell cell, String warning) {
        Optional.ofNullable(cell).ifPresent(example -> warn.accept(example, warning));
    }
}
