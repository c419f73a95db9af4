package io.partita.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.project.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives an entry of the manifest the keys, types and defaults of dbt's schema, however loosely the user wrote it.
 *
 * <p>In shapes.yml a value is the default, and its type is the key's. {@code $text}, {@code $flag} and {@code $count}
 * are null by default, {@code ~} takes anything, and {@code a|b} is a choice whose first is the default. A mapping keeps
 * only its own keys, unless it is empty or {@code $open}; an {@code $optional} one may be null. A list holds the shape of
 * its items, or else takes texts.
 */
final class EntryShape {
    private static final Supplier<Settings> SHAPES = Suppliers.memoize(EntryShape::read);

    private EntryShape() {}

    private static Settings read() {
        try {
            return Yaml.parse(
                    "shapes.yml", Resources.toString(Resources.getResource(EntryShape.class, "shapes.yml"), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Map<String, @Nullable Object> entry(String kind, Map<String, ? extends @Nullable Object> written) {
        return mapping(SHAPES.get().section(kind).values(), written);
    }

    static Map<String, @Nullable Object> config(String kind, Map<String, ? extends @Nullable Object> written) {
        return mapping(SHAPES.get().section(kind).section("config").values(), written);
    }

    private static Map<String, @Nullable Object> mapping(Map<?, ?> shape, Map<?, ?> written) {
        Map<String, @Nullable Object> fitted = new LinkedHashMap<>();
        shape.forEach((key, inner) -> {
            if (!String.valueOf(key).startsWith("$")) {
                fitted.put(String.valueOf(key), fit(inner, written.get(key)));
            }
        });
        if (shape.isEmpty() || shape.containsKey("$open")) {
            written.forEach((key, value) -> {
                if (!shape.containsKey(key)) {
                    fitted.put(String.valueOf(key), value);
                }
            });
        }
        return fitted;
    }

    private static @Nullable Object fit(@Nullable Object shape, @Nullable Object value) {
        return switch (shape) {
            case null -> value;
            case Map<?, ?> keys when value instanceof Map<?, ?> written -> mapping(keys, written);
            case Map<?, ?> keys -> keys.containsKey("$optional") ? null : mapping(keys, Map.of());
            case List<?> items -> {
                List<@Nullable Object> fitted = new ArrayList<>();
                Trees.items(value).forEach(item -> fitted.add(fit(items.isEmpty() ? "" : items.getFirst(), item)));
                yield fitted;
            }
            case Boolean _ -> value == null ? shape : fit("$flag", value);
            case String type when value != null || type.startsWith("$") || type.contains("|") -> scalar(type, value);
            default -> value == null ? shape : value;
        };
    }

    private static @Nullable Object scalar(String type, @Nullable Object value) {
        if (type.contains("|")) {
            List<String> choices = Splitter.on('|').splitToList(type);
            String written = String.valueOf(value).toLowerCase(Locale.ROOT);
            String chosen = choices.contains(written) ? written : choices.getFirst();
            return chosen.isEmpty() ? null : chosen;
        }
        if (value == null) {
            return null;
        }
        return switch (type) {
            case "$flag" -> Boolean.valueOf(value.toString());
            case "$count" -> Longs.tryParse(value.toString());
            default -> value.toString();
        };
    }
}
