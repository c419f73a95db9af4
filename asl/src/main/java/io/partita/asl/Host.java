package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What the interpreter needs from the service that runs it. Map iterations call it from several threads at once. */
public interface Host {
    /**
     * A task that is under way.
     *
     * @param result fails with a {@link StateFailure}
     * @param submitted for a task that outlasts the call that starts it, the reply of that call
     * @param abandon called, perhaps more than once, when nobody waits for the result any longer
     */
    record Job(CompletableFuture<JsonNode> result, @Nullable CompletableFuture<JsonNode> submitted, Runnable abandon) {}

    /** Called before each state. A state is not entered if the execution is cancelled by the time this returns. */
    void entering(String state);

    /** Called for each transition that AWS bills: a state entered, or a retry. */
    void countTransition();

    /** Lets the time of a Wait or of a retry's delay pass, unless the execution is cancelled first. */
    void sleep(Duration pause, Cancellation until);

    /** Does the work of a Map so many times side by side, and returns when all are done. */
    void inParallel(int workers, Runnable work);

    /** For the jitter of retries. */
    RandomGenerator random();

    /** Starts a task, or throws a {@link StateFailure} if the service refuses the call. Each attempt has a new token. */
    Job start(Resource resource, JsonNode arguments, String token);
}
