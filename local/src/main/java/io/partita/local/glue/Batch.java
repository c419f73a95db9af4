package io.partita.local.glue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.gateway.AwsError;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the items of a batch call, whose failures go into a successful reply.
 *
 * @param failing how many of the first items to leave undone, reporting an internal error for each
 */
record Batch(int failing) {
    /**
     * @param nameMember the member of an error that names its item
     * @param nameOf that member's value
     */
    <T> ObjectNode run(List<T> items, String nameMember, Function<T, Object> nameOf, Consumer<T> action) {
        ObjectNode reply = ApiMembers.newObject();
        ArrayNode errors = reply.putArray("Errors");
        for (int index = 0; index < items.size(); index++) {
            try {
                if (index < failing) {
                    throw new AwsError("InternalServiceException", "An internal service error occurred.");
                }
                action.accept(items.get(index));
            } catch (AwsError e) {
                errors.addObject()
                        .putPOJO(nameMember, nameOf.apply(items.get(index)))
                        .putObject("ErrorDetail")
                        .put("ErrorCode", e.code())
                        .put("ErrorMessage", e.getMessage());
            }
        }
        return reply;
    }
}
