package io.partita.catalog;

import io.partita.base.Sql;
import io.partita.base.SqlType;
import java.util.List;

/** Matches rows by a composite key, in whose parts NULL is a value like any other. A key of one part is never NULL. */
public final class KeyMatch {
    private KeyMatch() {}

    /**
     * The condition for one part. Without an {@code =}, Athena compares every pair of rows instead of hashing them. So
     * the condition has one too, in which a fixed value stands in for NULL.
     *
     * @param type as a query spells it, with or without its sizes
     */
    public static String of(String one, String other, String type) {
        String same = one + " IS NOT DISTINCT FROM " + other;
        String standIn = switch (SqlType.parse(type).kind()) {
            case "tinyint", "smallint", "integer", "bigint", "decimal", "real", "float", "double" -> "0";
            case "varchar", "char" -> "''";
            case "boolean" -> "false";
            case "date", "timestamp", "timestamp with time zone" -> "DATE '1970-01-01'";
            case "varbinary" -> "X''";
            default -> null;
        };
        return standIn == null
                ? same
                : "coalesce(%2$s, %1$s) = coalesce(%3$s, %1$s) AND %4$s".formatted(standIn, one, other, same);
    }

    /** The condition, in a query that is grouped by a key, that the key does not identify one row. */
    public static String isBad(List<String> keys) {
        return "count(*) > 1" + (keys.size() == 1 ? " OR " + keys.getFirst() + " IS NULL" : "");
    }

    public static String ofSource(String column) {
        return "src." + Sql.identifier(column);
    }

    public static String ofTarget(String column) {
        return "target." + Sql.identifier(column);
    }
}
