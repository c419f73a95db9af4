package io.partita.seed;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.ingest.Binding;
import io.partita.ingest.Bounds;
import io.partita.ingest.Field;
import io.partita.ingest.Notes;
import io.partita.ingest.ValueType;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates between the types of one seed's columns, in Hive's or Trino's spelling, and those of the reader. */
final class SeedTypes {
    private static final Pattern TYPE = Pattern.compile("([a-z ]+?) ?(?:\\( ?(\\d{1,5}) ?(?:, ?(\\d{1,2}) ?)?\\))?");
    private static final Map<Integer, String> INTEGERS =
            Map.of(Byte.SIZE, "tinyint", Short.SIZE, "smallint", Integer.SIZE, "integer", Long.SIZE, "bigint");
    private static final int MAX_DECIMAL_DIGITS = 38;
    private static final int MAX_VARCHAR_LENGTH = 65_535;
    private static final int MAX_CHAR_LENGTH = 255;
    private static final int MILLISECONDS = 3;
    private static final int MICROSECONDS = 6;

    private final String file;
    private final int finestTime;

    /** For the columns of text that are not varchar. */
    private final Map<String, String> textTypes = new HashMap<>();

    SeedTypes(String file, int finestTime) {
        this.file = file;
        this.finestTime = finestTime;
    }

    /** A type of {@code column_types}. Only one that gives its decimals asks for values to be rounded or cut. */
    Binding declared(String column, String written) {
        Matcher parts = TYPE.matcher(written.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " "));
        Binding binding = !parts.matches()
                ? null
                : parts.group(2) == null
                        ? plain(column, parts.group(1))
                        : sized(column, parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3));
        if (binding == null) {
            throw new PartitaException(
                    "%s: column_types gives %s the type %s, which a seed cannot have. Use varchar, varchar(n), char(n), boolean, tinyint, smallint, integer, bigint, real, double, decimal(p,s), date, timestamp or varbinary"
                            .formatted(file, Notes.quote(column), Notes.quote(written)));
        }
        return binding;
    }

    /** With times no finer than the table keeps. */
    Binding storable(Binding column) {
        return column.type() == ValueType.TIMESTAMP && column.bounds().scale() > finestTime
                ? Binding.of(column.field(), Bounds.exact(0, finestTime))
                : column;
    }

    Column column(Binding column) {
        String name = column.field().name();
        int size = column.bounds().size();
        int scale = column.bounds().scale();
        return new Column(
                name,
                switch (column.field().type()) {
                    case STRING, JSON ->
                        textTypes.getOrDefault(name, "varchar") + (size == Integer.MAX_VALUE ? "" : "(" + size + ")");
                    case BOOLEAN -> "boolean";
                    case LONG -> requireNonNull(INTEGERS.get(size));
                    case DOUBLE -> size == Float.SIZE ? "real" : "double";
                    case NUMERIC -> "decimal(" + size + "," + scale + ")";
                    case DATE -> "date";
                    // A Hive table takes only the default precision, which holds the coarser values as well.
                    case TIMESTAMP, DATETIME -> scale <= MILLISECONDS ? "timestamp" : "timestamp(" + scale + ")";
                });
    }

    private @Nullable Binding plain(String column, String type) {
        return switch (type) {
            case "string", "varchar", "text" -> text(column, "varchar", Integer.MAX_VALUE);
            case "binary", "varbinary" -> text(column, "varbinary", Integer.MAX_VALUE);
            case "char" -> text(column, type, 1);
            case "boolean", "bool" -> exact(column, ValueType.BOOLEAN, 1);
            case "tinyint" -> exact(column, ValueType.LONG, Byte.SIZE);
            case "smallint" -> exact(column, ValueType.LONG, Short.SIZE);
            case "int", "integer" -> exact(column, ValueType.LONG, Integer.SIZE);
            case "bigint" -> exact(column, ValueType.LONG, Long.SIZE);
            case "float", "real" -> exact(column, ValueType.DOUBLE, Float.SIZE);
            case "double", "double precision" -> exact(column, ValueType.DOUBLE, Double.SIZE);
            case "decimal", "numeric" -> exact(column, ValueType.NUMERIC, MAX_DECIMAL_DIGITS);
            case "date" -> exact(column, ValueType.DATE, 0);
            case "timestamp", "timestamp without time zone" ->
                Binding.of(Field.of(column, ValueType.TIMESTAMP), Bounds.exact(0, finestTime));
            default -> null;
        };
    }

    private @Nullable Binding sized(String column, String type, int size, @Nullable String writtenScale) {
        int scale = writtenScale == null ? 0 : Integer.parseInt(writtenScale);
        if ((type.equals("decimal") || type.equals("numeric"))
                && size >= Math.max(1, scale)
                && size <= MAX_DECIMAL_DIGITS) {
            return Binding.of(Field.of(column, ValueType.NUMERIC), new Bounds(size, scale, RoundingMode.HALF_UP));
        }
        if (writtenScale == null && type.equals("timestamp") && size <= MICROSECONDS) {
            return Binding.of(Field.of(column, ValueType.TIMESTAMP), new Bounds(0, size, RoundingMode.DOWN));
        }
        int longest =
                Map.of("varchar", MAX_VARCHAR_LENGTH, "char", MAX_CHAR_LENGTH).getOrDefault(type, 0);
        return writtenScale == null && size >= 1 && size <= longest ? text(column, type, size) : null;
    }

    private Binding text(String column, String type, int length) {
        textTypes.put(column, type);
        return exact(column, ValueType.STRING, length);
    }

    private static Binding exact(String column, ValueType type, int size) {
        return Binding.of(Field.of(column, type), Bounds.exact(size, 0));
    }
}
