package io.partita.replay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An error as Step Functions hands it to a Catch. */
public record Failure(
        @JsonProperty("Error") @Nullable String error,
        @JsonProperty("Cause") @Nullable String cause) {

    /** The message for the user, unwrapped from the reports of Lambda and of child executions. */
    public String message() {
        JsonNode details = details();
        if (details.hasNonNull("Cause") || details.hasNonNull("Error")) {
            return new Failure(
                            details.path("Error").textValue(),
                            details.path("Cause").textValue())
                    .message();
        }
        if (details.hasNonNull("Status")) {
            return "The execution %s ended as %s"
                    .formatted(
                            details.path("ExecutionArn").asText(),
                            details.path("Status").asText());
        }
        String text = details.path("errorMessage").asText(requireNonNullElse(cause, "no cause was given"));
        return PartitaException.class.getName().equals(error) ? text : "%s (%s)".formatted(text, error);
    }

    private JsonNode details() {
        try {
            return Json.MAPPER.readTree(requireNonNullElse(cause, ""));
        } catch (IOException notJson) {
            return Json.MAPPER.missingNode();
        }
    }
}
