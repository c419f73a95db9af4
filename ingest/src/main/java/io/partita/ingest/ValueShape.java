package io.partita.ingest;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a value may look like. */
enum ValueShape {
    // Shapes that count when all of a column's values have them, or most.
    POINT_NUMBER(text -> DecimalMark.POINT.read(text) != null || NumberReader.isNotFinite(text)),
    COMMA_NUMBER(text -> DecimalMark.COMMA.read(text) != null || NumberReader.isNotFinite(text)),
    BOOLEAN("(?i)true|false"),
    /** Even with a year of two digits, which needs a format. */
    TIME(matching("\\d\\d?[-/](?:\\d\\d?|[A-Z][a-z]{2})[-/]\\d\\d").or(DateOrder::eitherReads)),
    ISO_DATE("\\d{4}-\\d\\d?-\\d\\d?"),
    ISO_TIMESTAMP("\\d{4}-\\d\\d?-\\d\\d?(?: \\d\\d?:\\d\\d?:\\d\\d?|T\\d.*)"),
    DIALLING_CODE("\\+\\d+"),
    DAY_NUMBER("[34]\\d{4}(?:[.,]\\d+)?"),

    // Shapes that count when one number or time has them.
    /** Digits that are a name rather than a quantity: a leading zero, a phone number, 12E3, (1), 1- or an address. */
    CODE("[-+]?0\\d.*|\\+\\d{7,}|\\d+[eE]\\d+|\\(\\d+\\)|\\d+-|\\d+(?:\\.\\d{3}){3}"),
    SPACED_DIGITS("[\\d ]+ \\d+"),
    FINITE(text -> !NumberReader.isNotFinite(text)),
    NOT_FINITE(NumberReader::isNotFinite),
    /** What a spreadsheet leaves of a number of twelve digits or more. */
    SHORTENED("-?\\d(?:[.,]\\d{1,5})?E\\+1[1-9]"),
    MARKED(".*[.,].*"),
    DECIMAL_COMMA(text -> text.contains(",") && DecimalMark.POINT.read(text) == null),
    /** Where commas separate values too, 1,5 is as likely a list. */
    SURE_DECIMAL_COMMA(matching("(?![1-9]\\d*,[1-9]\\d*$).*").and(DECIMAL_COMMA::fits)),
    CLOCK(text -> text.contains(":")),
    MICROSECONDS(".*:\\d+[.,]\\d{3}0*[1-9].*");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Predicate<String> test;

    ValueShape(Predicate<String> test) {
        this.test = test;
    }

    ValueShape(String pattern) {
        this(matching(pattern));
    }

    boolean fits(String text) {
        return test.test(text);
    }

    boolean countsOnce() {
        return compareTo(CODE) >= 0;
    }

    private static Predicate<String> matching(String pattern) {
        return Pattern.compile(pattern).asMatchPredicate();
    }
}
