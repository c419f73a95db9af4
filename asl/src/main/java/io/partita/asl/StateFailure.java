package io.partita.asl;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error in the sense of the States Language: a name that Retry and Catch match, and a text that explains it. */
public final class StateFailure extends RuntimeException {
    public static final String TASK_FAILED = "States.TaskFailed";
    public static final String RUNTIME = "States.Runtime";
    static final String ALL = "States.ALL";
    static final String TIMEOUT = "States.Timeout";
    static final String DATA_LIMIT_EXCEEDED = "States.DataLimitExceeded";
    static final String QUERY_EVALUATION_ERROR = "States.QueryEvaluationError";
    static final String NO_CHOICE_MATCHED = "States.NoChoiceMatched";

    private static final long serialVersionUID = 1L;

    private final @Nullable String error;
    private final @Nullable String explanation;

    /** Only a Fail state can leave either part out. */
    public StateFailure(@Nullable String error, @Nullable String explanation) {
        super(error + ": " + explanation, null, false, false);
        this.error = error;
        this.explanation = explanation;
    }

    public @Nullable String error() {
        return error;
    }

    /** What the States Language calls the cause. */
    public @Nullable String explanation() {
        return explanation;
    }

    /** Whether an {@code ErrorEquals} list takes this error. Neither wildcard takes every error. */
    boolean matches(List<String> names) {
        if (RUNTIME.equals(error)) {
            return false;
        }
        if (error != null && names.contains(error)) {
            return true;
        }
        return !DATA_LIMIT_EXCEEDED.equals(error)
                && (names.contains(ALL) || (names.contains(TASK_FAILED) && !TIMEOUT.equals(error)));
    }

    /** The value of {@code $states.errorOutput}. */
    ObjectNode errorOutput() {
        return JsonNodeFactory.instance.objectNode().put("Error", error).put("Cause", explanation);
    }
}
