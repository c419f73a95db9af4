package io.partita.local.states;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import io.partita.asl.History;
import io.partita.base.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is stored about an execution, and the shapes in which AWS reports it. */
record Description(
        int formatVersion,
        String arn,
        String machineArn,
        String name,
        String input,
        Instant started,
        @Nullable Instant stopped,
        Outcome outcome) {
    static final int FORMAT_VERSION = 1;

    static Description starting(StateMachine machine, String name, String input) {
        return new Description(
                FORMAT_VERSION,
                machine.executionArn(name),
                machine.arn(),
                name,
                input,
                Instant.now(),
                null,
                Outcome.RUNNING);
    }

    Description endedWith(Outcome end) {
        return new Description(formatVersion, arn, machineArn, name, input, started, Instant.now(), end);
    }

    /** An entry of {@code ListExecutions}. */
    ObjectNode summary() {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("executionArn", arn)
                .put("stateMachineArn", machineArn)
                .put("name", name)
                .put("status", outcome.status().name())
                .put("startDate", History.epochSeconds(started))
                .put("redriveCount", 0);
        return stopped == null ? json : json.put("stopDate", History.epochSeconds(stopped));
    }

    /** The reply to {@code DescribeExecution}. */
    ObjectNode full() {
        ObjectNode json = summary().setAll(Json.MAPPER.<ObjectNode>valueToTree(outcome));
        json.put("input", input).putObject("inputDetails").put("included", true);
        if (outcome.output() != null) {
            json.putObject("outputDetails").put("included", true);
        }
        return json;
    }

    /** The detail of a status change event, whose dates are in milliseconds. */
    ObjectNode eventDetail() {
        ObjectNode json = full().put("startDate", started.toEpochMilli());
        return stopped == null ? json : json.put("stopDate", stopped.toEpochMilli());
    }

    /** What a parent is told by {@code startExecution.sync}: the same again, with capitalised names. */
    ObjectNode forParent() {
        return capitalised(eventDetail());
    }

    private static ObjectNode capitalised(JsonNode object) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        object.forEachEntry((member, value) -> json.set(
                CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, member),
                value.isObject() ? capitalised(value) : value));
        return json;
    }
}
