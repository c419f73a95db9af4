package io.partita.local.states;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import io.partita.asl.History;
import io.partita.base.Json;
import org.jspecify.annotations.Nullable;

/** How an execution stands: still running, or how it ended. */
record Outcome(
        Status status,
        @Nullable String output,
        @Nullable String error,
        @Nullable String cause) {
    enum Status {
        RUNNING,
        SUCCEEDED,
        FAILED,
        TIMED_OUT,
        ABORTED
    }

    static final int MAX_ERROR_LENGTH = 256;
    static final int MAX_CAUSE_LENGTH = 32_768;
    static final Outcome RUNNING = new Outcome(Status.RUNNING, null, null, null);
    static final Outcome TIMED_OUT = new Outcome(Status.TIMED_OUT, null, null, null);

    static Outcome succeeded(JsonNode output) {
        return new Outcome(Status.SUCCEEDED, output.toString(), null, null);
    }

    static Outcome failed(@Nullable String error, @Nullable String cause) {
        return new Outcome(Status.FAILED, null, cut(error, MAX_ERROR_LENGTH), cut(cause, MAX_CAUSE_LENGTH));
    }

    static Outcome aborted(@Nullable String error, @Nullable String cause) {
        return new Outcome(Status.ABORTED, null, error, cause);
    }

    private static @Nullable String cut(@Nullable String text, int length) {
        return text == null || text.length() <= length ? text : text.substring(0, length);
    }

    void endHistory(History history) {
        ObjectNode details = Json.MAPPER.valueToTree(this);
        details.remove("status");
        if (output != null) {
            History.payload(details, "output", output);
        }
        history.end("Execution" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, status.name()), details);
    }
}
