package io.partita.schedule;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.SampleWindow;
import io.partita.project.GoogleKeys;
import io.partita.project.ResourceTypes;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an execution's input strictly, since it is typed into a console that checks nothing. */
public final class RunRequests {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(RunRequest.COMMAND), Stream.of(RunOption.values()).map(RunOption::key))
            .toList();
    private static final int MAX_RUN_KEY_LENGTH = 256;

    private RunRequests() {}

    /** The request, which is for the deployed project unless the input names another. */
    public static RunRequest parse(JsonNode input, @Nullable String deployed) {
        if (!(input instanceof ObjectNode object)) {
            throw new PartitaException("The execution input must be a JSON object; {} builds everything");
        }
        input.fieldNames().forEachRemaining(key -> {
            GoogleKeys.requireNoneIn('"' + key + '"', Json.MAPPER.convertValue(input.get(key), Object.class));
            if (!KEYS.contains(key)) {
                throw new PartitaException("The execution input has the unknown key \"%s\". The keys are %s"
                        .formatted(key, String.join(", ", KEYS)));
            }
        });
        RunRequest request = new RunRequest(object).as(command(input));
        for (RunOption option : RunOption.values()) {
            if (request.has(option)) {
                check(option, input, request.command());
            }
        }
        checkTogether(request);
        String project = request.text(RunOption.PROJECT).orElse(deployed);
        if (project == null) {
            throw new PartitaException(
                    "This stack has no project of its own. Name a bundle under \"project\", or use the command line");
        }
        return request.with(RunOption.PROJECT, S3Path.parse(project));
    }

    private static Command command(JsonNode input) {
        String name = input.hasNonNull(RunRequest.COMMAND)
                ? input.get(RunRequest.COMMAND).asText()
                : Command.BUILD.toString();
        return Stream.of(Command.values())
                .filter(command -> command.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> wrong(input, RunRequest.COMMAND, "one of " + List.of(Command.values())));
    }

    private static void check(RunOption option, JsonNode input, Command command) {
        JsonNode value = input.get(option.key());
        if (!option.shape().fits(value)) {
            throw wrong(input, option.key(), option.shape().description());
        }
        if (option == RunOption.RUN_KEY
                && (value.asText().isBlank() || value.asText().length() > MAX_RUN_KEY_LENGTH)) {
            throw wrong(input, option.key(), "text of 1 to " + MAX_RUN_KEY_LENGTH + " characters");
        }
        if (!option.commands().contains(command) && !value.equals(BooleanNode.FALSE)) {
            String commands = option.commands().stream().map(Command::toString).collect(joining(" or "));
            throw new PartitaException("\"%s\" is for the command %s alone. Change \"command\", or leave it out"
                    .formatted(option.key(), commands));
        }
    }

    private static void checkTogether(RunRequest request) {
        if (request.command() == Command.ROLLBACK
                && request.select().isEmpty()
                && !request.has(RunOption.SELECTOR)
                && !request.has(RunOption.RUN)) {
            throw new PartitaException(
                    "rollback needs \"select\", to name the models that it undoes, or \"run\", to name a run");
        }
        for (RunOption other : List.of(RunOption.COUNT, RunOption.REUSE)) {
            if (request.flag(RunOption.DIFF) && request.flag(other)) {
                throw new PartitaException(
                        "--diff stages and counts every selected table, and so takes no %s. Leave one of them out"
                                .formatted(other.option()));
            }
        }
        if (request.has(RunOption.EVENT_TIME_START) != request.has(RunOption.EVENT_TIME_END)) {
            throw new PartitaException("The event time start and end go together. Give both, or neither");
        }
        if (request.command() == Command.RUN_OPERATION && !request.has(RunOption.MACRO)) {
            throw new PartitaException("run-operation needs \"macro\", to name the macro that it calls");
        }
        if (request.isTrial() && request.has(RunOption.RUN_KEY)) {
            throw new PartitaException(
                    "A run with --empty or --sample is a trial, which takes no run key. Leave one of them out");
        }
        if (request.has(RunOption.SAMPLE) && request.has(RunOption.EVENT_TIME_START)) {
            throw new PartitaException("A sample has its own start and end. Leave out the event times, or the sample");
        }
        // Reading them refuses what is malformed.
        SampleWindow.of(request, Instant.EPOCH);
        ResourceTypes.of(request);
        for (RunOption option : RunOption.values()) {
            if (request.object(RunOption.FLAGS).containsKey(option.dbtName())) {
                throw new PartitaException(
                        "\"flags\" would only show %s to templates. Give it as \"%s\", beside \"command\""
                                .formatted(option.dbtName(), option.key()));
            }
        }
    }

    private static PartitaException wrong(JsonNode input, String key, String expected) {
        return new PartitaException(
                "In the execution input, \"%s\" must be %s, not %s".formatted(key, expected, input.get(key)));
    }
}
