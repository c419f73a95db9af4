package io.partita.asl;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import io.partita.base.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of one execution, in the shape that {@code GetExecutionHistory} gives them. */
public final class History {
    public static final int MAX_EVENTS = 25_000;

    private static final int EVENT_OVERHEAD = 200;

    private final List<ObjectNode> events = new ArrayList<>();
    private long weight;

    public History(String input, String roleArn) {
        append("ExecutionStarted", 0, payload(details(), "input", input).put("roleArn", roleArn));
    }

    public static ObjectNode details() {
        return Json.MAPPER.createObjectNode();
    }

    /** Adds an {@code input} or {@code output} to an event's details. */
    public static ObjectNode payload(ObjectNode details, String name, String json) {
        details.put(name, json).putObject(name + "Details").put("truncated", false);
        return details;
    }

    /** A time as the JSON protocol writes it. */
    public static BigDecimal epochSeconds(Instant time) {
        return BigDecimal.valueOf(time.toEpochMilli(), 3);
    }

    /** Adds an event and gives its id. The last place is kept for the event that ends the execution. */
    synchronized long add(String type, long previousId, @Nullable ObjectNode details) {
        if (events.size() >= MAX_EVENTS - 1) {
            throw new StateFailure(
                    StateFailure.RUNTIME,
                    "The execution reached the maximum number of history events (" + MAX_EVENTS + ").");
        }
        append(type, previousId, details);
        return events.size();
    }

    public synchronized void end(String type, ObjectNode details) {
        append(type, events.size(), details);
    }

    private synchronized void append(String type, long previousId, @Nullable ObjectNode details) {
        ObjectNode event =
                details().put("timestamp", epochSeconds(Instant.now())).put("type", type);
        events.add(event.put("id", events.size() + 1).put("previousEventId", previousId));
        weight += EVENT_OVERHEAD;
        if (details != null) {
            String kind = type.endsWith("StateEntered") || type.endsWith("StateExited")
                    ? type.substring(type.indexOf("State"))
                    : type;
            event.set(CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, kind) + "EventDetails", details);
            details.forEach(value -> weight += value.asText().length());
        }
    }

    public synchronized int size() {
        return events.size();
    }

    /** Roughly how many bytes the events take up. */
    public synchronized long weight() {
        return weight;
    }

    /** The event with this id; the first has id 1. */
    public synchronized ObjectNode event(int id) {
        return events.get(id - 1).deepCopy();
    }
}
