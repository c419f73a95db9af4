package io.partita.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A partition that a run changed, in a table of any format.
 *
 * @param keys the names of the partition columns or transforms
 * @param values one for each key; dates as {@code 2026-01-31}
 */
public record TouchedPartition(List<String> keys, List<String> values, Change change) {
    public enum Change {
        CREATED("created"),
        REPLACED("replaced"),
        APPENDED("appended to"),
        MERGED("merged into"),
        /** An append to it was rolled back. */
        TRIMMED("append undone"),
        REMOVED("removed");

        private final String words;

        Change(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }

        String style() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int MAX_NAME_LENGTH = 80;

    String name() {
        return Markup.clip(
                IntStream.range(0, Math.min(keys.size(), values.size()))
                        .mapToObj(key -> keys.get(key) + "=" + values.get(key))
                        .collect(joining("/")),
                MAX_NAME_LENGTH);
    }
}
