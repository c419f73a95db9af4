package io.partita.ingest;

import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one file writes its numbers and its dates. */
record Notations(Notation<BigDecimal> numbers, Notation<WrittenTime> dates, ReadOptions options) {
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/. ]+\\d\\d?[-/. ]+\\d{4}");
    private static final Notation.Question<BigDecimal> MARK = new Notation.Question<>(
            List.of(DecimalMark.POINT, DecimalMark.COMMA),
            "decimal_mark",
            "has another decimal mark than the rest of its column",
            (field, text) -> field.type().isNumber() && Longs.tryParse(text) == null,
            (field, number) -> field.type() != ValueType.LONG
                    || number.stripTrailingZeros().scale() <= 0);
    private static final Notation.Question<WrittenTime> ORDER = new Notation.Question<>(
            List.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST),
            "date_order",
            "has day and month in another order than the rest of its column, or than its format",
            (_, text) -> YEAR_LAST.matcher(text).lookingAt(),
            (_, _) -> true);

    /**
     * JSON has only the decimal point. Where commas separate the values, that is the likelier mark too.
     *
     * @param records null for values within JSON, which have no column to learn from
     * @param most how much may be read for proofs
     */
    static Notations of(List<Field> fields, ReadOptions options, @Nullable TextRecords records, Extent most) {
        Notation.Evidence evidence =
                new Notation.Evidence(fields, records, most, options.advice().section());
        DecimalMark chosen = records instanceof CsvRecords ? options.spelling().decimalMark() : DecimalMark.POINT;
        DecimalMark usual = records != null && records.delimiter().equals(",") ? DecimalMark.POINT : null;
        return new Notations(
                new Notation<>(MARK, evidence, chosen, usual),
                new Notation<>(ORDER, evidence, options.spelling().dateOrder(), null),
                options);
    }

    /** The mark of a column that has the given number. */
    DecimalMark markOf(int column, String example) {
        numbers.read(column, example);
        return numbers.wayOf(column) instanceof DecimalMark mark ? mark : DecimalMark.POINT;
    }
}
