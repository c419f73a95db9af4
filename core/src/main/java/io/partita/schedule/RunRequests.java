package io.partita.schedule;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads an execution's input strictly, since it is typed into a console that checks nothing. */
public final class RunRequests {
    private static final List<String> KEYS = List.of(
            "command",
            "select",
            "exclude",
            "fullRefresh",
            "vars",
            "runKey",
            "eventTimeStart",
            "eventTimeEnd",
            "count",
            "project");
    private static final int MAX_RUN_KEY_LENGTH = 256;

    private final JsonNode input;

    private RunRequests(JsonNode input) {
        this.input = input;
    }

    /** The request, which is for the deployed project unless the input names another. */
    public static RunRequest parse(JsonNode input, @Nullable String deployed) {
        if (!input.isObject()) {
            throw new PartitaException("The execution input must be a JSON object; {} builds everything");
        }
        input.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw new PartitaException("The execution input has the unknown key \"%s\". The keys are %s"
                        .formatted(key, String.join(", ", KEYS)));
            }
        });
        return new RunRequests(input).request(deployed);
    }

    private RunRequest request(@Nullable String deployed) {
        String project = Optional.ofNullable(text("project"))
                .or(() -> Optional.ofNullable(deployed))
                .orElseThrow(
                        () -> new PartitaException(
                                "This stack has no project of its own. Name a bundle under \"project\", or use the command line"));
        RunRequest request = new RunRequest(
                command(),
                texts("select"),
                texts("exclude"),
                flag("fullRefresh"),
                vars(),
                value(
                                "runKey",
                                key -> key.isTextual()
                                        && !key.asText().isBlank()
                                        && key.asText().length() <= MAX_RUN_KEY_LENGTH,
                                "text of 1 to " + MAX_RUN_KEY_LENGTH + " characters")
                        .map(JsonNode::asText)
                        .orElse(null),
                S3Path.parse(project),
                text("eventTimeStart"),
                text("eventTimeEnd"),
                flag("count"));
        if (request.count() && request.command() != Command.PLAN) {
            throw new PartitaException(
                    "\"count\" is for the command plan alone. Add \"command\": \"plan\", or leave it out");
        }
        if (request.command() == Command.ROLLBACK && request.select().isEmpty()) {
            throw new PartitaException("rollback needs \"select\", to name the models that it undoes");
        }
        if ((request.eventTimeStart() == null) != (request.eventTimeEnd() == null)) {
            throw new PartitaException("The event time start and end go together. Give both, or neither");
        }
        return request;
    }

    private Command command() {
        String name = requireNonNullElse(text("command"), Command.BUILD.toString());
        return Arrays.stream(Command.values())
                .filter(command -> command.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> wrong("command", "one of " + Arrays.toString(Command.values())));
    }

    private Map<String, @Nullable Object> vars() {
        Map<String, @Nullable Object> vars = new LinkedHashMap<>();
        value("vars", JsonNode::isObject, "an object")
                .ifPresent(given -> given.properties()
                        .forEach(entry ->
                                vars.put(entry.getKey(), Json.MAPPER.convertValue(entry.getValue(), Object.class))));
        return vars;
    }

    private List<String> texts(String key) {
        return value(
                        key,
                        given -> given.isTextual()
                                || (given.isArray() && given.valueStream().allMatch(JsonNode::isTextual)),
                        "text or a list of texts")
                .map(given -> given.isTextual()
                        ? List.of(given.asText())
                        : given.valueStream().map(JsonNode::asText).toList())
                .orElse(List.of());
    }

    private boolean flag(String key) {
        return value(key, JsonNode::isBoolean, "true or false")
                .map(JsonNode::booleanValue)
                .orElse(false);
    }

    private @Nullable String text(String key) {
        return value(key, JsonNode::isTextual, "text").map(JsonNode::asText).orElse(null);
    }

    private Optional<JsonNode> value(String key, Predicate<JsonNode> valid, String expected) {
        if (!input.hasNonNull(key)) {
            return Optional.empty();
        }
        if (!valid.test(input.get(key))) {
            throw wrong(key, expected);
        }
        return Optional.of(input.get(key));
    }

    private PartitaException wrong(String key, String expected) {
        return new PartitaException(
                "In the execution input, \"%s\" must be %s, not %s".formatted(key, expected, input.get(key)));
    }
}
