package io.partita.local.states;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Enums;
import io.partita.asl.History;
import io.partita.asl.Payloads;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.JsonCall;
import io.partita.local.gateway.JsonService;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The operations of the Step Functions API that the pipeline and its users need. */
record StepFunctionsApi(StepFunctions service) implements JsonService {
    private static final int DEFAULT_PAGE_SIZE = 100;
    private static final int MAX_PAGE_SIZE = 1000;

    @Override
    public String targetPrefix() {
        return "AWSStepFunctions";
    }

    @Override
    public JsonNode call(JsonCall call) {
        JsonNode request = call.body();
        return switch (call.operation()) {
            case "StartExecution" -> startExecution(request);
            case "DescribeExecution" ->
                service.describe(required(request, "executionArn")).full();
            case "StopExecution" -> stopExecution(request);
            case "SendTaskSuccess" -> sendTaskSuccess(request);
            case "ListExecutions" -> listExecutions(request);
            case "GetExecutionHistory" -> executionHistory(request);
            case "DescribeStateMachine" -> describeStateMachine(request);
            case "ListStateMachines" ->
                page(request, "stateMachines", service.machines(), StateMachine::arn, StepFunctionsApi::summary);
            default ->
                throw new AwsError(
                        "UnknownOperationException",
                        "The local stack has no Step Functions operation " + call.operation());
        };
    }

    private JsonNode startExecution(JsonNode request) {
        return service.start(
                        required(request, "stateMachineArn"),
                        request.path("name").textValue(),
                        request.path("input").asText("{}"),
                        null)
                .description()
                .summary()
                .retain("executionArn", "startDate");
    }

    private JsonNode stopExecution(JsonNode request) {
        check(request.path("error").asText().length() <= Outcome.MAX_ERROR_LENGTH, "error is too long");
        check(request.path("cause").asText().length() <= Outcome.MAX_CAUSE_LENGTH, "cause is too long");
        service.stop(
                required(request, "executionArn"),
                request.path("error").textValue(),
                request.path("cause").textValue());
        return Json.MAPPER.createObjectNode().put("stopDate", History.epochSeconds(Instant.now()));
    }

    private JsonNode sendTaskSuccess(JsonNode request) {
        String output = required(request, "output");
        check(Payloads.fits(output), "output is too long");
        service.callbacks().answer(required(request, "taskToken"), Json.read(output, JsonNode.class));
        return Json.MAPPER.createObjectNode();
    }

    private JsonNode listExecutions(JsonNode request) {
        String status = request.path("statusFilter").asText();
        check(
                status.isEmpty()
                        || Enums.getIfPresent(Outcome.Status.class, status).isPresent(),
                "statusFilter " + status + " is not supported");
        List<Description> executions = service.executionsOf(service.machine(required(request, "stateMachineArn")));
        Predicate<Description> wanted = execution ->
                status.isEmpty() || execution.outcome().status().name().equals(status);
        String token = request.path("nextToken").asText();
        // The execution that a token names may have ended since, and still marks the place.
        List<Description> listed = executions.stream()
                .filter(wanted.or(execution -> execution.arn().equals(token)))
                .toList();
        return page(request, "executions", listed, Description::arn, Description::summary);
    }

    private JsonNode executionHistory(JsonNode request) {
        History history = service.history(required(request, "executionArn"));
        List<Integer> ids = IntStream.rangeClosed(1, history.size()).boxed().toList();
        boolean withData = request.path("includeExecutionData").asBoolean(true);
        return page(
                request,
                "events",
                request.path("reverseOrder").asBoolean() ? ids.reversed() : ids,
                String::valueOf,
                id -> withData ? history.event(id) : withoutData(history.event(id)));
    }

    private static JsonNode withoutData(ObjectNode event) {
        for (JsonNode member : event) {
            if (member instanceof ObjectNode details) {
                details.remove(List.of("input", "inputDetails", "output", "outputDetails", "assignedVariables"));
            }
        }
        return event;
    }

    private JsonNode describeStateMachine(JsonNode request) {
        StateMachine machine = service.machine(required(request, "stateMachineArn"));
        return summary(machine)
                .put("status", "ACTIVE")
                .put("definition", machine.source().get())
                .put("roleArn", machine.roleArn());
    }

    private static ObjectNode summary(StateMachine machine) {
        return Json.MAPPER
                .createObjectNode()
                .put("stateMachineArn", machine.arn())
                .put("name", machine.name())
                .put("type", "STANDARD")
                .put("creationDate", History.epochSeconds(machine.created()));
    }

    /** A token is the key of the last item sent, so that pages stay in step while the list grows. */
    private static <T> JsonNode page(
            JsonNode request, String member, List<T> items, Function<T, String> key, Function<T, JsonNode> render) {
        int asked = request.path("maxResults").asInt();
        check(asked >= 0 && asked <= MAX_PAGE_SIZE, "maxResults must be from 0 to " + MAX_PAGE_SIZE);
        int from = 0;
        if (request.hasNonNull("nextToken")) {
            from = items.stream()
                            .map(key)
                            .toList()
                            .indexOf(request.path("nextToken").asText())
                    + 1;
            if (from == 0) {
                throw new AwsError(
                        "InvalidToken",
                        "Invalid Token: '" + request.path("nextToken").asText() + "'");
            }
        }
        int to = Math.min(items.size(), from + (asked == 0 ? DEFAULT_PAGE_SIZE : asked));
        ObjectNode reply = Json.MAPPER.createObjectNode();
        ArrayNode page = reply.putArray(member);
        items.subList(from, to).forEach(item -> page.add(render.apply(item)));
        return to < items.size() ? reply.put("nextToken", key.apply(items.get(to - 1))) : reply;
    }

    private static String required(JsonNode request, String member) {
        check(request.path(member).isTextual(), member + " is required");
        return request.path(member).asText();
    }

    private static void check(boolean holds, String problem) {
        if (!holds) {
            throw new AwsError("ValidationException", problem);
        }
    }
}
