package io.partita.project;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The descriptions that {@code persist_docs} asks to store in the catalog, by lower-case column name. An empty comment removes an Iceberg column's. */
public record Docs(@Nullable String description, Map<String, String> columnComments) {
    public static final Docs NONE = new Docs(null, Map.of());

    public Docs {
        columnComments = Collections.unmodifiableMap(new LinkedHashMap<>(columnComments));
    }
}
