package io.partita.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words for the keys that occur twice, or that have one part and are NULL. */
public final class BadKeys {
    public static final int EXAMPLES = 5;
    private static final int MAX_EXAMPLE_LENGTH = 200;

    private BadKeys() {}

    /** Takes rows that each hold a key's values, its number of rows, and the number of all such keys. */
    public static String describe(List<String> keys, List<List<@Nullable String>> found, boolean showsValues) {
        String examples = showsValues
                ? found.stream().map(row -> example(keys, row)).collect(joining("", ", such as", ""))
                : RowChecks.WITHHELD;
        return "duplicate%s values of the unique_key %s (%s in all)%s"
                .formatted(
                        keys.size() == 1 ? " or NULL" : "",
                        String.join(", ", keys),
                        requireNonNull(found.getFirst().getLast()),
                        examples);
    }

    public static String nullAdvice(List<String> keys) {
        return keys.size() == 1 ? ", and no NULL in it" : "";
    }

    private static String example(List<String> keys, List<@Nullable String> row) {
        String key = IntStream.range(0, keys.size())
                .mapToObj(index -> keys.get(index) + "=" + requireNonNullElse(row.get(index), "NULL"))
                .collect(joining(", "));
        String rows = requireNonNull(row.get(keys.size()));
        return "\n  %s (%s row%s)"
                .formatted(Ascii.truncate(key, MAX_EXAMPLE_LENGTH, "..."), rows, rows.equals("1") ? "" : "s");
    }
}
