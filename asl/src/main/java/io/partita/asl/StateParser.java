package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.partita.asl.JsonTemplate.Shape;
import io.partita.asl.MachineState.Catcher;
import io.partita.asl.MachineState.ErrorHandling;
import io.partita.asl.MachineState.Exit;
import io.partita.asl.MachineState.Flow;
import io.partita.asl.MachineState.Rule;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads states one by one, and refuses each field that AWS or this interpreter would not honour. */
final class StateParser {
    static final int MAX_SECONDS = 99_999_999;

    private static final int MAX_RETRY_DELAY_SECONDS = 31_622_400;
    private static final Set<String> ON_ENTRY = Set.of("input", "context");
    private static final Set<String> WITH_RESULT = Set.of("input", "context", "result");
    private static final Set<String> WITH_ERROR = Set.of("input", "context", "errorOutput");
    private static final Pattern VARIABLE_NAME = Pattern.compile("(?!states$)\\p{L}[\\p{L}\\p{N}_]{0,79}");

    private StateParser() {}

    static Flow flow(StateFields fields) {
        Map<String, MachineState> states = new LinkedHashMap<>();
        fields.required("States", Shape.OBJECT)
                .forEachEntry((name, state) -> states.put(
                        name, StateFields.read(state, fields.placeOf("States/" + name), StateParser::state)));
        return new Flow(fields.requiredText("StartAt"), states);
    }

    private static MachineState state(StateFields fields) {
        fields.oneOf("QueryLanguage", "JSONata");
        String type = fields.requiredText("Type");
        return switch (type) {
            case "Task" -> task(fields);
            case "Map" -> map(fields);
            case "Choice" -> choice(fields);
            case "Wait" ->
                new MachineState.WaitState(
                        required(fields, "Seconds", Shape.wholeNumber(0, MAX_SECONDS)),
                        exit(fields, ON_ENTRY, nextOrEnd(fields)));
            case "Pass" -> new MachineState.PassState(exit(fields, ON_ENTRY, nextOrEnd(fields)));
            case "Succeed" ->
                new MachineState.SucceedState(new Exit(optional(fields, "Output", Shape.ANY), null, Set.of(), null));
            case "Fail" ->
                new MachineState.FailState(
                        optional(fields, "Error", Shape.TEXT), optional(fields, "Cause", Shape.TEXT));
            default -> throw fields.refusal("the type '" + type + "' is not supported");
        };
    }

    private static MachineState task(StateFields fields) {
        String arn = fields.requiredText("Resource");
        Resource resource =
                Resource.of(arn).orElseThrow(() -> fields.refusal("the resource '" + arn + "' is not supported"));

        fields.check(
                resource != Resource.INVOKE_AND_AWAIT_TOKEN
                        || fields.required("Arguments", Shape.ANY).toString().contains("context.Task.Token"),
                "a task that waits for its token must pass it on");
        return new MachineState.TaskState(
                resource,
                required(fields, "Arguments", resource.arguments()),
                optional(fields, "TimeoutSeconds", Shape.wholeNumber(1, MAX_SECONDS)),
                errorHandling(fields),
                exit(fields, WITH_RESULT, nextOrEnd(fields)));
    }

    private static MachineState map(StateFields fields) {
        return new MachineState.MapState(
                optional(fields, "Items", Shape.ARRAY),
                optional(fields, "ItemSelector", Shape.ANY),
                optional(fields, "MaxConcurrency", Shape.wholeNumber(0, Integer.MAX_VALUE)),
                StateFields.read(
                        fields.required("ItemProcessor", Shape.OBJECT),
                        fields.placeOf("ItemProcessor"),
                        StateParser::processor),
                errorHandling(fields),
                exit(fields, WITH_RESULT, nextOrEnd(fields)));
    }

    private static Flow processor(StateFields fields) {
        fields.optional("ProcessorConfig", Shape.OBJECT)
                .ifPresent(config -> StateFields.read(
                        config, fields.placeOf("ProcessorConfig"), settings -> settings.oneOf("Mode", "INLINE")));
        return flow(fields);
    }

    private static MachineState choice(StateFields fields) {
        List<Rule> rules = fields.list(
                "Choices",
                rule -> new Rule(
                        required(rule, "Condition", Shape.BOOLEAN), exit(rule, ON_ENTRY, rule.requiredText("Next"))));
        fields.check(!rules.isEmpty(), "Choices must have at least one rule");
        return new MachineState.ChoiceState(
                rules, exit(fields, ON_ENTRY, fields.text("Default").orElse(null)));
    }

    private static ErrorHandling errorHandling(StateFields fields) {
        List<Retrier> retriers = fields.list("Retry", StateParser::retrier);
        List<Catcher> catchers = fields.list(
                "Catch",
                catcher -> new Catcher(errorNames(catcher), exit(catcher, WITH_ERROR, catcher.requiredText("Next"))));
        checkWildcardIsLast(fields, Lists.transform(retriers, Retrier::errors));
        checkWildcardIsLast(fields, Lists.transform(catchers, Catcher::errors));
        return new ErrorHandling(retriers, catchers);
    }

    private static void checkWildcardIsLast(StateFields fields, List<List<String>> entries) {
        int wildcard = entries.indexOf(List.of(StateFailure.ALL));
        fields.check(wildcard < 0 || wildcard == entries.size() - 1, "States.ALL must be in the last entry");
    }

    private static Retrier retrier(StateFields fields) {
        Shape rate = new Shape("a number of at least 1", value -> value.isNumber() && value.doubleValue() >= 1);
        return new Retrier(
                errorNames(fields),
                number(fields, "IntervalSeconds", Shape.wholeNumber(1, MAX_SECONDS), 1),
                number(fields, "MaxAttempts", Shape.wholeNumber(0, MAX_SECONDS), 3),
                fields.optional("BackoffRate", rate).map(JsonNode::doubleValue).orElse(2.0),
                number(
                        fields,
                        "MaxDelaySeconds",
                        Shape.wholeNumber(1, MAX_RETRY_DELAY_SECONDS),
                        MAX_RETRY_DELAY_SECONDS),
                fields.oneOf("JitterStrategy", "NONE", "FULL").equals("FULL"));
    }

    private static int number(StateFields fields, String name, Shape shape, int otherwise) {
        return fields.optional(name, shape).map(JsonNode::intValue).orElse(otherwise);
    }

    private static List<String> errorNames(StateFields fields) {
        Shape shape = new Shape(
                "a list of error names",
                value -> value.isArray()
                        && !value.isEmpty()
                        && value.valueStream().allMatch(JsonNode::isTextual));
        List<String> names = fields.required("ErrorEquals", shape)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        fields.check(names.size() == 1 || !names.contains(StateFailure.ALL), "States.ALL must stand alone");
        return names;
    }

    private static @Nullable String nextOrEnd(StateFields fields) {
        Optional<String> next = fields.text("Next");
        boolean end = fields.optional("End", Shape.BOOLEAN)
                .map(JsonNode::booleanValue)
                .orElse(false);
        fields.check(next.isPresent() != end, "needs either Next or End");
        return next.orElse(null);
    }

    private static Exit exit(StateFields fields, Set<String> members, @Nullable String next) {
        Set<String> variables = new HashSet<>();
        fields.optional("Assign", Shape.OBJECT)
                .ifPresent(assign -> assign.forEachEntry((name, _) -> {
                    fields.check(
                            VARIABLE_NAME.matcher(name).matches(), "'" + name + "' cannot be the name of a variable");
                    variables.add(name);
                }));
        return new Exit(
                fields.template("Output", Shape.ANY, members).orElse(null),
                fields.template("Assign", Shape.OBJECT, members).orElse(null),
                variables,
                next);
    }

    private static @Nullable JsonTemplate optional(StateFields fields, String name, Shape shape) {
        return fields.template(name, shape, ON_ENTRY).orElse(null);
    }

    private static JsonTemplate required(StateFields fields, String name, Shape shape) {
        return new JsonTemplate(fields.required(name, Shape.ANY), fields.placeOf(name), shape, ON_ENTRY);
    }
}
