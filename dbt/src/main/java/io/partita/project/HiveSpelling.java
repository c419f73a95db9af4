package io.partita.project;

import io.partita.base.SqlType;

/**
 * Translates a type from the spelling of Athena's queries, or of dbt's aliases, to that of Hive and Glue. Times lose their
 * precision, which the kind of table decides, and keep their zone.
 */
final class HiveSpelling {
    private HiveSpelling() {}

    static String of(String written) {
        return SqlType.parse(written).respelled(HiveSpelling::scalar).inGlue();
    }

    private static String scalar(String written) {
        String type = written.replaceFirst("^(char|character) varying", "varchar")
                .replaceFirst("^character\\b", "char")
                .replaceFirst("^(numeric|dec)\\b", "decimal")
                .replaceFirst("^decimal\\((\\d+)\\)$", "decimal($1,0)")
                .replaceFirst("^(time|timestamp|timestamptz)\\(\\d+\\)", "$1")
                .replaceFirst(" without time zone$", "");
        return switch (type) {
            case "varchar", "text" -> "string";
            case "integer" -> "int";
            case "real" -> "float";
            case "double precision" -> "double";
            case "varbinary" -> "binary";
            case "bool" -> "boolean";
            case "timestamptz", "timestamp with local time zone" -> "timestamp with time zone";
            default -> type;
        };
    }
}
