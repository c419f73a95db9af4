package io.partita.asl;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.partita.asl.JsonTemplate.Shape;
import io.partita.base.Json;
import java.util.Optional;
import java.util.stream.Stream;

/** The service integrations that a Task can call. */
public enum Resource {
    INVOKE_FUNCTION("lambda", "invoke", "FunctionName", "Payload"),
    INVOKE_AND_AWAIT_TOKEN("lambda", "invoke.waitForTaskToken", "FunctionName", "Payload"),
    RUN_EXECUTION("states", "startExecution.sync:2", "StateMachineArn", "Input", "Name");

    private final String service;
    private final String action;

    private final String required;
    private final ImmutableList<String> optional;

    Resource(String service, String action, String required, String... optional) {
        this.service = service;
        this.action = action;
        this.required = required;
        this.optional = ImmutableList.copyOf(optional);
    }

    static Optional<Resource> of(String arn) {
        return Stream.of(values())
                .filter(resource -> arn.equals("arn:aws:states:::" + resource.service + ":" + resource.action))
                .findFirst();
    }

    Shape arguments() {
        return new Shape(
                "an object with " + required + " and at most " + optional,
                value -> value.path(required).isTextual()
                        && value.size()
                                == 1 + optional.stream().filter(value::has).count());
    }

    /** The members that all history events of a task have. */
    ObjectNode eventDetails() {
        return Json.MAPPER.createObjectNode().put("resourceType", service).put("resource", action);
    }
}
