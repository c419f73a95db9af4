package io.partita.project;

import io.partita.base.Sql;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of an Iceberg table's {@code partitioned_by}.
 *
 * @param width the number of buckets, or the width to truncate to; zero for the other transforms
 */
public record PartitionTerm(Transform transform, String column, int width) {
    private static final Pattern CALL = Pattern.compile("(\\w+)\\s*\\((.*)\\)", Pattern.DOTALL);
    private static final String COLUMN = "(\"[^\"]+\"|`[^`]+`|[^\"`(),]+)";
    private static final Pattern WIDTH_LAST = Pattern.compile(COLUMN + "\\s*,\\s*([1-9]\\d{0,8})");
    private static final Pattern WIDTH_FIRST = Pattern.compile("([1-9]\\d{0,8})\\s*,\\s*" + COLUMN);

    public enum Transform {
        IDENTITY,
        YEAR,
        MONTH,
        DAY,
        HOUR,
        BUCKET,
        TRUNCATE;

        boolean hasWidth() {
            return this == BUCKET || this == TRUNCATE;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Takes the width on either side, since Athena's CTAS wants it last and its CREATE TABLE first. */
    static Optional<PartitionTerm> parse(String written) {
        Matcher call = CALL.matcher(written.strip());
        if (!call.matches()) {
            return plain(Transform.IDENTITY, written.strip());
        }
        String arguments = call.group(2).strip();
        return Stream.of(Transform.values())
                .filter(known -> known != Transform.IDENTITY && known.name().equalsIgnoreCase(call.group(1)))
                .findFirst()
                .flatMap(known -> known.hasWidth() ? withWidth(known, arguments) : plain(known, arguments));
    }

    /** As a CTAS's {@code partitioning} takes it. */
    @Override
    public String toString() {
        String name = column.matches("[a-z_][a-z0-9_]*") ? column : Sql.identifier(column);
        if (transform == Transform.IDENTITY) {
            return name;
        }
        return transform + "(" + name + (transform.hasWidth() ? ", " + width : "") + ")";
    }

    private static Optional<PartitionTerm> plain(Transform transform, String column) {
        return column.matches(COLUMN) ? Optional.of(of(transform, column, "0")) : Optional.empty();
    }

    private static Optional<PartitionTerm> withWidth(Transform transform, String arguments) {
        Matcher last = WIDTH_LAST.matcher(arguments);
        if (last.matches()) {
            return Optional.of(of(transform, last.group(1), last.group(2)));
        }
        Matcher first = WIDTH_FIRST.matcher(arguments);
        return first.matches() ? Optional.of(of(transform, first.group(2), first.group(1))) : Optional.empty();
    }

    private static PartitionTerm of(Transform transform, String column, String width) {
        return new PartitionTerm(transform, StorageReader.columnName(column), Integer.parseInt(width));
    }
}
