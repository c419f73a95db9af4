package io.partita.problem;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An error as Step Functions hands it to a Catch. */
public record Failure(
        @JsonProperty("Error") @Nullable String error,
        @JsonProperty("Cause") @Nullable String cause) {

    /** What a model's step throws. Lambda passes on only an exception's class and message, so the message is JSON. */
    public static PartitaException carrying(PartitaException failure) {
        return new PartitaException(failure.code(), Json.text(Problem.of(failure)));
    }

    /** What went wrong, unwrapped from the reports of Lambda and of child executions. */
    public Problem problem() {
        JsonNode details = parse(requireNonNullElse(cause, ""));
        if (details.hasNonNull("Cause") || details.hasNonNull("Error")) {
            return new Failure(
                            details.path("Error").textValue(),
                            details.path("Cause").textValue())
                    .problem();
        }
        if (details.hasNonNull("Status")) {
            return Problem.of(
                    ErrorCode.STOPPED,
                    "The execution %s ended as %s"
                            .formatted(
                                    details.path("ExecutionArn").asText(),
                                    details.path("Status").asText()));
        }
        String text = details.path("errorMessage").asText(requireNonNullElse(cause, "no cause was given"));
        if (PartitaException.class.getName().equals(error)) {
            return parse(text).has("code") ? Json.read(text, Problem.class) : Problem.of(ErrorCode.INVALID_INPUT, text);
        }
        boolean bug = error != null && error.startsWith("java.lang.");
        return Problem.of(bug ? ErrorCode.INTERNAL_ERROR : ErrorCode.SERVICE_FAILED, "%s (%s)".formatted(text, error));
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (IOException notJson) {
            return Json.MAPPER.missingNode();
        }
    }
}
