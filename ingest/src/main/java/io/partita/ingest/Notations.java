package io.partita.ingest;

import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** How one file writes its numbers and its dates. */
record Notations(Notation<BigDecimal> numbers, Notation<WrittenTime> dates, ReadOptions options) {
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/. ]+\\d\\d?[-/. ]+\\d{4}");

    /** JSON has only the decimal point. Where commas separate the values, that is the likelier mark too. */
    static Notations of(List<Field> fields, ReadOptions options, boolean commaDelimited, Notation.Scan scan) {
        String section = options.advice().section();
        Notation.Question<BigDecimal> mark = new Notation.Question<>(
                List.of(DecimalMark.POINT, DecimalMark.COMMA),
                section + ".decimal_mark",
                "has another decimal mark than the rest of its column",
                (field, text) -> field.type().isNumber() && Longs.tryParse(text) == null,
                (field, number) -> field.type() != ValueType.LONG
                        || number.stripTrailingZeros().scale() <= 0);
        Notation.Question<WrittenTime> order = new Notation.Question<>(
                List.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST),
                section + ".date_order",
                "has day and month in another order than the rest of its column, or than its format",
                (_, text) -> YEAR_LAST.matcher(text).lookingAt(),
                (_, _) -> true);
        DecimalMark chosen =
                options.csv() == null ? DecimalMark.POINT : options.spelling().decimalMark();
        return new Notations(
                new Notation<>(mark, fields, scan, chosen, commaDelimited ? DecimalMark.POINT : null),
                new Notation<>(order, fields, scan, options.spelling().dateOrder(), null),
                options);
    }

    /** For a value within a record or a list, which has no column to learn from. */
    Notations within(Field member) {
        Notations alone = of(List.of(member), options, true, (_, _) -> {});
        alone.numbers.fix(0, DecimalMark.POINT);
        return alone;
    }
}
