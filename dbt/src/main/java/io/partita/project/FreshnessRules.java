package io.partita.project;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to find when a source was last loaded, and how long ago that may be. */
public record FreshnessRules(
        @Nullable String field,
        @Nullable String query,
        @Nullable String filter,
        @Nullable Duration warnAfter,
        @Nullable Duration errorAfter) {
    private static final String FRESHNESS = "freshness";
    private static final String FIELD = "loaded_at_field";
    private static final String QUERY = "loaded_at_query";
    private static final List<String> THRESHOLDS = List.of("warn_after", "error_after");

    private enum Unit {
        MINUTE,
        HOUR,
        DAY
    }

    /** From a source's config. Empty if it sets no threshold, and so is not checked. */
    public static Optional<FreshnessRules> of(Settings config) {
        Settings freshness = config.section(FRESHNESS);
        for (String key : freshness.keys()) {
            if (!THRESHOLDS.contains(key) && !key.equals("filter")) {
                throw config.error("'freshness' has no key '" + key + "'. Use warn_after, error_after or filter");
            }
        }
        return Optional.of(new FreshnessRules(
                        config.text(FIELD).orElse(null),
                        config.text(QUERY).orElse(null),
                        freshness.text("filter").orElse(null),
                        age(freshness.section("warn_after")),
                        age(freshness.section("error_after"))))
                .filter(rules -> rules.warnAfter != null || rules.errorAfter != null);
    }

    private static @Nullable Duration age(Settings threshold) {
        if (threshold.keys().stream().noneMatch(threshold::has)) {
            return null;
        }
        int count = threshold
                .wholeNumber("count", 0, Integer.MAX_VALUE)
                .orElseThrow(() -> threshold.error("a threshold of freshness needs a 'count'. Add it"));
        return switch (threshold
                .choice("period", Unit.class)
                .orElseThrow(() -> threshold.error("a threshold of freshness needs a 'period': minute, hour or day"))) {
            case MINUTE -> Duration.ofMinutes(count);
            case HOUR -> Duration.ofHours(count);
            case DAY -> Duration.ofDays(count);
        };
    }

    /** A table's configs, from its own entry and its source's. Either may set them directly or under {@code config}. */
    static Settings inherited(Settings source, Settings table) {
        Settings merged = Settings.of(source.place(), null);
        for (Settings entry : List.of(source, table)) {
            Settings loadedAt = entry.section("config").with(entry).only(Set.of(FIELD, QUERY)::contains);
            if (loadedAt.has(FIELD) && loadedAt.has(QUERY)) {
                throw entry.error("'" + entry.get("name") + "' has both " + FIELD + " and " + QUERY + ". Keep one");
            }
            if (!loadedAt.keys().isEmpty()) {
                merged = merged.with(FIELD, loadedAt.get(FIELD)).with(QUERY, loadedAt.get(QUERY));
            }
            for (Settings level : List.of(entry, entry.section("config"))) {
                if (level.keys().contains(FRESHNESS)) {
                    merged = merged.with(FRESHNESS, overlaid(merged.get(FRESHNESS), level.get(FRESHNESS)));
                }
            }
        }
        return merged;
    }

    /** Mappings combine at every depth, and a null takes away what was inherited. */
    private static @Nullable Object overlaid(@Nullable Object base, @Nullable Object over) {
        if (!(base instanceof Map<?, ?> inherited && over instanceof Map<?, ?> own)) {
            return over;
        }
        Map<Object, @Nullable Object> merged = new LinkedHashMap<>(inherited);
        own.forEach((key, value) -> merged.put(key, overlaid(inherited.get(key), value)));
        return merged;
    }
}
