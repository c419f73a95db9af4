package io.partita.project;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How new rows are merged. Column names are in lower case, without quotes; conditions and rules are the user's SQL, in
 * which the new row is {@code src} and the old one {@code target}.
 *
 * @param predicates further conditions for two rows to match
 * @param updateColumns the only columns to update; empty for all
 * @param rules how to update a column, where that is not by {@code defaultRule}
 */
public record MergeConfig(
        List<String> keys,
        List<String> predicates,
        @Nullable String insertCondition,
        @Nullable String updateCondition,
        @Nullable String deleteCondition,
        List<String> updateColumns,
        List<String> excludeColumns,
        Map<String, String> rules,
        String defaultRule) {
    public static final String REPLACE = "replace";

    /** Those that give the same value however often they are applied. */
    private static final Set<String> IDEMPOTENT_RULES = Set.of(REPLACE, "coalesce", "append_distinct");

    /** Whether merging the same rows again changes nothing. With conditions, it may fail to match a row, or delete it. */
    public boolean isPlainUpsert() {
        return predicates.isEmpty()
                && deleteCondition == null
                && IDEMPOTENT_RULES.contains(defaultRule)
                && IDEMPOTENT_RULES.containsAll(rules.values());
    }

    /** All the user's SQL that the merge evaluates. */
    public List<String> expressions() {
        return Streams.concat(
                        predicates.stream(),
                        Stream.of(insertCondition, updateCondition, deleteCondition),
                        Stream.of(defaultRule),
                        rules.values().stream())
                .filter(Objects::nonNull)
                .toList();
    }

    public boolean updates(String column) {
        return !keys.contains(column)
                && !excludeColumns.contains(column)
                && (updateColumns.isEmpty() || updateColumns.contains(column));
    }

    public String ruleFor(String column) {
        return rules.getOrDefault(column, defaultRule);
    }
}
