package io.partita.asl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/** The size limit on all that passes between states. */
public final class Payloads {
    public static final int MAX_BYTES = 256 * 1024;

    private Payloads() {}

    public static boolean fits(String json) {
        return json.getBytes(UTF_8).length <= MAX_BYTES;
    }

    /** The value as JSON text. Fails the state with {@code States.DataLimitExceeded} if that is too large. */
    static String text(JsonNode value, String state) {
        String json = value.toString();
        if (!fits(json)) {
            throw new StateFailure(
                    StateFailure.DATA_LIMIT_EXCEEDED,
                    "The state/task '" + state + "' has data whose size exceeds the limit of " + MAX_BYTES + " bytes.");
        }
        return json;
    }
}
