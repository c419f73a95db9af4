package io.partita.artifact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.compile.Period;
import io.partita.project.Environment;
import io.partita.project.Microbatch;
import io.partita.project.Node;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run_results.json leaves to be done, be it Partita's or dbt's. */
public record Retry(JsonNode results) {

    private static final Set<String> FAILURES = Set.of("error", "fail", "skipped", "runtime error", "partial success");

    public static Retry of(EarlierState state) {
        return new Retry(state.get(Artifact.RUN_RESULTS));
    }

    /** What the run was given for {@code target} or {@code profile}, or used without being given it. */
    public Optional<String> argument(String name) {
        return Optional.ofNullable(results.path("args").path(name).textValue());
    }

    void requireTarget(String target) {
        String earlier = argument("target").orElse(target);
        if (!earlier.equals(target)) {
            throw new PartitaException(
                    "run_results.json is of a run with the target '%s', and this one has '%s'. Retry it with --target %1$s"
                            .formatted(earlier, target));
        }
    }

    /** The earlier run's request, with the retry's own options in place of its. */
    public RunRequest request(RunRequest retry) {
        JsonNode arguments = results.path("args");
        String which = arguments.path("which").asText();
        Command command = Stream.of(Command.values())
                .filter(each -> each.canBeRetried() && each.toString().equals(which))
                .findFirst()
                .orElseThrow(() -> new PartitaException("run_results.json is of the command '" + which
                        + "', which cannot be retried. Run that command again"));
        RunRequest request = RunRequest.of(command);
        for (RunOption option : RunOption.values()) {
            JsonNode value = retry.has(option) && option != RunOption.STATE
                    ? retry.toJson().get(option.key())
                    : arguments.path(option.dbtName());
            // dbt records the window that it made of --sample.
            value = option == RunOption.SAMPLE && value.isObject() ? TextNode.valueOf(value.toString()) : value;
            if (option.shape().fits(value) && option.commands().contains(command)) {
                request = request.with(option, value);
            }
        }
        if (!retry.has(RunOption.VARS) && request.has(RunOption.VARS)) {
            // The command line names the profile's secrets there, and does so again for the retry.
            request =
                    request.with(RunOption.VARS, Maps.filterKeys(request.vars(), name -> !Environment.isSecret(name)));
        }
        if (Secrets.isMasked(request.vars().toString()) && !retry.has(RunOption.VARS)) {
            throw new PartitaException(
                    "The earlier run's vars hold a secret, which run_results.json does not keep. Give --vars again");
        }
        if (Secrets.isMasked(request.object(RunOption.ARGS).toString())) {
            throw new PartitaException(
                    "The macro's arguments hold a secret, which run_results.json does not keep. Call run-operation again");
        }
        // With a key, a second retry from the same results skips what the first has published.
        return request.has(RunOption.RUN_KEY) || request.isTrial()
                ? request
                : request.with(RunOption.RUN_KEY, keyAfter(invocationId()));
    }

    /** The run key of all retries of a run that had none. */
    public static String keyAfter(String invocationId) {
        return "retry of " + invocationId;
    }

    public String invocationId() {
        return results.at("/metadata/invocation_id").asText();
    }

    /** Early versions of dbt say only when the run ended. */
    public Instant startedAt() {
        JsonNode start = results.at("/metadata/invocation_started_at");
        return time(start.isTextual() ? start : results.at("/metadata/generated_at"));
    }

    /** The nodes that have a result. */
    public Set<String> ids() {
        return ids(_ -> true);
    }

    /**
     * These results, as if some nodes had been skipped.
     *
     * @param tried the results of the try that had built them, which tell their tests and their periods
     */
    public Retry skipping(Set<String> undone, Optional<Retry> tried) {
        ObjectNode amended = results.deepCopy();
        ArrayNode all = amended.withArrayProperty("results");
        undone.forEach(id -> all.addObject().put("unique_id", id).put("status", "skipped"));
        for (JsonNode result :
                tried.map(earlier -> earlier.results.path("results")).orElseGet(all::arrayNode)) {
            String id = result.path("unique_id").asText();
            ObjectNode mention = all.addObject().put("unique_id", id);
            if (undone.contains(id) && result.at("/batch_results/successful") instanceof ArrayNode periods) {
                mention.putObject("batch_results").set("failed", periods);
            }
        }
        return new Retry(amended);
    }

    /** The nodes to run. A table is published only if its tests pass, so those that passed run again with it. */
    List<Node> among(List<Node> nodes, boolean warningsToo, Consumer<String> warnings) {
        Set<String> earlier = ids();
        Set<String> due = ids(status -> FAILURES.contains(status) || (warningsToo && status.equals("warn")));
        Sets.difference(due, nodes.stream().map(Node::id).collect(Collectors.toSet()))
                .forEach(id -> warnings.accept(id + " is not retried, as the project no longer has it"));
        return nodes.stream()
                .filter(node -> due.contains(node.id())
                        || (node.kind().isTest()
                                && earlier.contains(node.id())
                                && !Collections.disjoint(node.dependsOn(), due)))
                .toList();
    }

    /** A microbatch model's periods that were not built. Empty if the run did not get as far as to list them. */
    public List<Period> failedPeriods(String id) {
        return periods(id, "failed");
    }

    public boolean builtSomePeriodOf(String id) {
        return !Set.copyOf(failedPeriods(id)).containsAll(periods(id, "successful"));
    }

    private List<Period> periods(String id, String outcome) {
        return results.path("results")
                .valueStream()
                .filter(result -> result.path("unique_id").asText().equals(id))
                .flatMap(result -> result.path("batch_results").path(outcome).valueStream())
                .map(period -> new Period(time(period.path(0)), time(period.path(1))))
                .toList();
    }

    private static Instant time(JsonNode time) {
        return Microbatch.moment("A time in run_results.json", time.asText()).toInstant(ZoneOffset.UTC);
    }

    /** The project's hooks are never among them, as they run around any node. */
    private Set<String> ids(Predicate<String> status) {
        return results.path("results")
                .valueStream()
                .filter(result -> status.test(result.path("status").asText()))
                .map(result -> result.path("unique_id").asText())
                .filter(id -> !id.startsWith("operation."))
                .collect(Collectors.toSet());
    }
}
