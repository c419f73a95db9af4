package io.partita.project;

import io.partita.ingest.ReadOptions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a seed's file is read. Column names and types are as the user wrote them.
 *
 * @param spelling null if nothing is said of it
 */
public record SeedConfig(
        @Nullable String delimiter, Map<String, String> columnTypes, ReadOptions.@Nullable Spelling spelling) {
    public static final SeedConfig DEFAULT = new SeedConfig(null, Map.of());

    public SeedConfig {
        columnTypes = Collections.unmodifiableMap(new LinkedHashMap<>(columnTypes));
        spelling = ReadOptions.Spelling.UNKNOWN.equals(spelling) ? null : spelling;
    }

    public SeedConfig(@Nullable String delimiter, Map<String, String> columnTypes) {
        this(delimiter, columnTypes, null);
    }
}
