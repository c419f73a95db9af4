package io.partita.project;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Checks the configs of a seed, whose declared types must be ones that its kind of table stores. */
final class SeedConfigReader {
    private SeedConfigReader() {}

    static SeedConfig read(Settings config, boolean iceberg) {
        Settings written = config.section("column_types");
        Map<String, String> types = new LinkedHashMap<>();
        for (String column : written.keys()) {
            String type = written.requiredText(column);
            String compact = type.toLowerCase(Locale.ROOT).replaceAll("\\s", "");
            if (!iceberg && compact.matches("timestamp\\([4-6]\\)")) {
                throw config.error("column_types gives '" + column + "' the type '" + type + "', but Athena writes only"
                        + " milliseconds to a Hive table. Use timestamp, or set table_type='iceberg'");
            }
            types.put(column, type);
        }
        return new SeedConfig(
                config.text("delimiter").orElse(null), types, SpellingReader.read(config.section("meta")));
    }
}
