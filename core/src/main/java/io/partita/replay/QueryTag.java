package io.partita.replay;

import io.partita.base.Json;
import io.partita.spi.QueryStatus;
import org.jspecify.annotations.Nullable;

/**
 * A statement as it is sent, marked so that people and the clean-up can find a run's queries in Athena's history. The
 * mark is an opening comment or, for a statement that takes none, a folder for its result.
 *
 * @param resultFolder lies within the workgroup's result location
 */
public record QueryTag(String sql, @Nullable String resultFolder) {
    private static final String START = "-- partita ";

    /** The comment is one line whatever the name holds, because JSON escapes line breaks. */
    static QueryTag on(String sql, String model, String run) {
        String cleaned = QueryText.cleaned(sql);
        return QueryText.takesComment(cleaned)
                ? new QueryTag(
                        "%s{\"run\": \"%s\", \"model\": %s}\n%s".formatted(START, run, Json.text(model), cleaned), null)
                : new QueryTag(cleaned, folderOf(run));
    }

    public static boolean namesRun(QueryStatus query, String run) {
        return query.sql().startsWith("%s{\"run\": \"%s\"".formatted(START, run))
                || query.resultLocation().contains("/" + folderOf(run) + "/");
    }

    private static String folderOf(String run) {
        return "partita_" + run;
    }
}
