package io.partita.artifact;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.partita.base.PartitaException;
import io.partita.compile.Project;
import io.partita.project.Choice;
import io.partita.project.Suggestion;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The selector methods that look at an earlier run. */
public final class StateMethods implements Choice.Past {
    private static final List<String> STATUSES =
            List.of("success", "error", "skipped", "partial success", "no-op", "pass", "warn", "fail");

    private final EarlierState state;
    private final Supplier<Changes> changes;

    /** @param warnings hears of the changes that break a contract */
    public StateMethods(Project project, EarlierState state, Consumer<String> warnings) {
        this.state = state;
        this.changes = Suppliers.memoize(() -> new Changes(project, state.get(Artifact.MANIFEST), warnings));
    }

    @Override
    public Predicate<String> matching(String method, String value) {
        return switch (method) {
            case "state" -> changes.get().matching(require(method, value, Changes.KINDS));
            case "result" -> withStatus(require(method, value.replace('_', ' '), STATUSES));
            default -> {
                require(method, value, List.of("fresher"));
                Map<String, Instant> before = loadTimes(state.get(Artifact.SOURCES));
                Map<String, Instant> now = loadTimes(state.currentSources());
                yield id -> now.getOrDefault(id, Instant.MIN).isAfter(before.getOrDefault(id, Instant.MIN));
            }
        };
    }

    private static String require(String method, String value, List<String> known) {
        if (!known.contains(value)) {
            throw new PartitaException("The selector '%s:%s' is not valid. Use one of %s.%s"
                    .formatted(method, value, known, Suggestion.among(known, value)));
        }
        return value;
    }

    /** A model of which only some periods were built has failed too. */
    private Predicate<String> withStatus(String status) {
        return state.get(Artifact.RUN_RESULTS)
                .path("results")
                .valueStream()
                .filter(result -> result.path("status").asText().equals(status)
                        || (status.equals("error")
                                && result.path("status").asText().equals("partial success")))
                .map(result -> result.path("unique_id").asText())
                .collect(toSet())::contains;
    }

    private Map<String, Instant> loadTimes(JsonNode sources) {
        try {
            return sources.path("results")
                    .valueStream()
                    .filter(result -> result.hasNonNull("max_loaded_at"))
                    .collect(toMap(
                            result -> result.path("unique_id").asText(),
                            result -> OffsetDateTime.parse(
                                            result.path("max_loaded_at").asText())
                                    .toInstant(),
                            (_, later) -> later));
        } catch (DateTimeParseException e) {
            throw new PartitaException(
                    "A sources.json has the max_loaded_at '" + e.getParsedString()
                            + "', which is no time with an offset. Run `source freshness` again",
                    e);
        }
    }
}
