package io.partita.project;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A mapping that a user wrote, with typed readers whose errors name the place and the key. A key whose value is null
 * reads as missing.
 */
public record Settings(String place, Map<String, @Nullable Object> values) {
    public Settings {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public static Settings of(String place, @Nullable Object mapping) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (mapping instanceof Map<?, ?> map) {
            map.forEach((key, value) -> values.put(String.valueOf(key), value));
        } else if (mapping != null) {
            throw new PartitaException("expected 'key: value' pairs, but found " + describe(mapping)).at(place);
        }
        return new Settings(place, values);
    }

    public Set<String> keys() {
        return values.keySet();
    }

    public boolean has(String key) {
        return values.get(key) != null;
    }

    public @Nullable Object get(String key) {
        return values.get(key);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(get(key)).map(value -> scalar(key, value));
    }

    public String requiredText(String key) {
        return text(key).filter(text -> !text.isBlank()).orElseThrow(() -> error("'" + key + "' is missing. Add it"));
    }

    public Optional<Boolean> flag(String key) {
        return text(key).map(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw invalid(key, "true or false");
        });
    }

    public Optional<BigDecimal> number(String key) {
        try {
            return text(key).map(text -> new BigDecimal(text.strip()));
        } catch (NumberFormatException _) {
            throw invalid(key, "a number");
        }
    }

    public Optional<Integer> wholeNumber(String key, int least, int most) {
        return number(key).map(number -> {
            double value = number.doubleValue();
            if (value < least || value > most || value != Math.rint(value)) {
                String range = most == Integer.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most;
                throw invalid(key, "a whole number " + range);
            }
            return number.intValue();
        });
    }

    /** An S3 folder; empty text, as an unset variable renders, reads as missing. */
    public Optional<S3Path> location(String key) {
        return text(key)
                .filter(text -> !text.isBlank())
                .map(text -> S3Path.tryParse(text.strip())
                        .orElseThrow(() -> invalid(key, "an S3 location such as s3://bucket/path")));
    }

    /** One of an enum's constants, in any case. */
    public <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        return text(key)
                .map(text -> constants.stream()
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() ->
                                invalid(key, "one of " + constants.toString().toLowerCase(Locale.ROOT))));
    }

    /** A list of texts, for which a single text may stand. */
    public List<String> texts(String key) {
        return Trees.items(get(key)).stream().map(item -> scalar(key, item)).toList();
    }

    public Settings section(String key) {
        if (has(key) && !(get(key) instanceof Map)) {
            throw invalid(key, "'key: value' pairs");
        }
        return of(place, get(key));
    }

    public List<Settings> sections(String key) {
        List<Object> items = Trees.items(get(key));
        if (has(key) && !(get(key) instanceof List && items.stream().allMatch(Map.class::isInstance))) {
            throw invalid(key, "a list of entries, each starting like '- name: ...'");
        }
        return items.stream().map(item -> of(place, item)).toList();
    }

    /** These settings, with the other's in place of those of the same key. */
    public Settings with(Settings other) {
        Map<String, @Nullable Object> merged = new LinkedHashMap<>(values);
        merged.putAll(other.values);
        return new Settings(place, merged);
    }

    public Settings with(String key, @Nullable Object value) {
        Map<String, @Nullable Object> changed = new LinkedHashMap<>(values);
        changed.put(key, value);
        return new Settings(place, changed);
    }

    public Settings only(Predicate<String> keys) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>(values);
        kept.keySet().removeIf(keys.negate());
        return new Settings(place, kept);
    }

    public PartitaException error(String message) {
        return new PartitaException(message).at(place);
    }

    public PartitaException invalid(String key, String expected) {
        return error("'" + key + "' must be " + expected + ", but is " + describe(get(key)));
    }

    private String scalar(String key, Object value) {
        if (value instanceof Map || value instanceof Collection) {
            throw invalid(key, "a plain value");
        }
        return value.toString();
    }

    private static String describe(@Nullable Object value) {
        return switch (value) {
            case Map<?, ?> _ -> "a mapping";
            case Collection<?> _ -> "a list";
            case null, default -> "'" + value + "'";
        };
    }
}
