package io.partita.catalog;

import io.partita.base.Column;
import io.partita.base.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Column types in Glue's spelling. */
public final class HiveTypes {
    private static final Pattern BOUNDED_TEXT = Pattern.compile("(?:var)?char\\((\\d+)\\)");
    private static final List<String> INTEGERS = List.of("tinyint", "smallint", "int", "bigint");
    /** The kinds whose values can be converted into one another. */
    private static final List<Set<String>> FAMILIES = List.of(
            Set.of("tinyint", "smallint", "int", "bigint", "decimal", "float", "double"),
            Set.of("string", "varchar", "char"),
            Set.of("date", "timestamp"));

    private HiveTypes() {}

    /** Whether files written with one type can be declared to have the other, because their bytes are the same. */
    public static boolean fits(String written, String declared) {
        return allScalars(
                parse(written),
                parse(declared),
                (from, to) -> from.equals(to) || (isText(from) && isText(to) && textLength(from) <= textLength(to)));
    }

    /** Whether Athena reads a partition of one type through a table column of the other. */
    public static boolean widens(String narrow, String wide) {
        String from = parse(narrow).name();
        String to = parse(wide).name();
        return fits(narrow, wide)
                || (INTEGERS.contains(from) && INTEGERS.indexOf(from) < INTEGERS.indexOf(to))
                || (from.equals("float") && to.equals("double"));
    }

    /** Whether a CAST from one type to the other leaves each value the same kind of thing, in the field of its name. */
    public static boolean converts(String given, String wanted) {
        return allScalars(
                parse(given),
                parse(wanted),
                (from, to) -> from.equals(to)
                        || FAMILIES.stream()
                                .anyMatch(family -> family.contains(from.kind()) && family.contains(to.kind())));
    }

    /** Whether a type is the one promised, but for the length of its text, and for any size that the promise leaves out. */
    public static boolean keeps(String given, String promised) {
        return allScalars(
                parse(given),
                parse(promised),
                (actual, wanted) -> actual.equals(wanted)
                        || (isText(actual) && isText(wanted))
                        || actual.kind().equals(wanted.name()));
    }

    /** Whether equal values of two types fall in the same bucket. A {@code varchar} is hashed unlike a {@code string}. */
    public static boolean hashAlike(String one, String other) {
        return allScalars(
                parse(one),
                parse(other),
                (left, right) ->
                        left.equals(right) || (isText(left) && left.kind().equals(right.kind())));
    }

    /**
     * A table's type, with {@code string} for each {@code varchar(n)} in it that the given type's text can outgrow.
     *
     * @param bucketed whether the table is bucketed by the column. It then gets the longest {@code varchar} instead
     */
    public static String withRoomFor(String given, String declared, boolean bucketed) {
        SqlType type = parse(declared);
        SqlType roomy = withRoomFor(parse(given), type, parse(bucketed ? "varchar(65535)" : "string"));
        return roomy.equals(type) ? declared : roomy.inGlue();
    }

    public static boolean isText(String type) {
        return isText(parse(type));
    }

    /** The type as a CAST spells it. */
    public static String inQueries(String type) {
        return parse(type)
                .respelled(scalar -> switch (scalar) {
                    case "string" -> "varchar";
                    case "int" -> "integer";
                    case "float" -> "real";
                    case "binary" -> "varbinary";
                    default -> scalar;
                })
                .inQueries();
    }

    public static List<Column> inQueries(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name(), inQueries(column.type())))
                .toList();
    }

    /** One spelling for each value of a partition key, since {@code month=01} and {@code month=1} are one partition. */
    public static String canonicalValue(String type, String value) {
        String kind = type.toLowerCase(Locale.ROOT).replaceFirst("\\(.*", "").strip();
        if (INTEGERS.contains(kind)
                || Set.of("integer", "decimal", "float", "double").contains(kind)) {
            try {
                return new BigDecimal(value).stripTrailingZeros().toString();
            } catch (NumberFormatException nullOrNotANumber) {
                return value;
            }
        }
        return switch (kind) {
            case "boolean" -> value.toLowerCase(Locale.ROOT);
            case "timestamp" -> value.contains(".") ? value.replaceFirst("\\.?0*$", "") : value;
            default -> value;
        };
    }

    private static SqlType withRoomFor(SqlType given, SqlType declared, SqlType longest) {
        if (!declared.isNestedLike(given)) {
            return isText(declared) && textLength(given) > textLength(declared) ? longest : declared;
        }
        return new SqlType(
                declared.name(),
                declared.parts().stream()
                        .map(part -> new SqlType.Part(
                                part.name(), withRoomFor(given.part(part.name()).orElseThrow(), part.type(), longest)))
                        .toList());
    }

    /** Whether two types are nested alike, and each pair of their scalars passes a test. */
    private static boolean allScalars(SqlType one, SqlType other, BiPredicate<SqlType, SqlType> test) {
        if (one.isScalar() && other.isScalar()) {
            return test.test(one, other);
        }
        return one.isNestedLike(other)
                && IntStream.range(0, one.parts().size())
                        .allMatch(index -> allScalars(
                                one.parts().get(index).type(),
                                other.parts().get(index).type(),
                                test));
    }

    private static boolean isText(SqlType type) {
        return type.kind().equals("string") || type.kind().equals("varchar");
    }

    /** The longest text that a type holds, or zero if it is not text. */
    private static int textLength(SqlType type) {
        Matcher bounded = BOUNDED_TEXT.matcher(type.name());
        if (bounded.matches()) {
            return Integer.parseInt(bounded.group(1));
        }
        return isText(type) ? Integer.MAX_VALUE : 0;
    }

    private static SqlType parse(String type) {
        return SqlType.parse(type).respelled(scalar -> scalar.equals("integer") ? "int" : scalar);
    }
}
