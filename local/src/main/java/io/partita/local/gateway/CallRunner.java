package io.partita.local.gateway;

import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs calls under the faults in force, counts them and tells the listeners. */
record CallRunner(Faults faults, Stats stats, List<CallListener> listeners) {
    private static final Logger LOG = LoggerFactory.getLogger(CallRunner.class);
    private static final String INJECTED = "An internal error was injected through /_faults.";

    Reply dispatch(Route route) {
        Call call = route.call();
        stats.count(call);
        Reply reply =
                faults.onArrival(call).map(mode -> strike(route, mode)).orElseGet(() -> attempt(route, route::answer));
        for (CallListener listener : listeners) {
            try {
                listener.completed(call, reply.status());
            } catch (RuntimeException e) {
                LOG.warn("A listener failed on {}", call.operation(), e);
            }
        }
        return reply;
    }

    private static Reply strike(Route route, Fault.Mode mode) {
        return switch (mode) {
            case ERROR -> route.refuse(route.internalError(INJECTED));
            case THROTTLE -> route.refuse(route.throttlingError());
            case ITEM_ERROR -> attempt(route, route::answerFailingFirstItem);
            case QUERY_FAILS -> attempt(route, route::answer);
            case LOST_REPLY ->
                attempt(route, () -> {
                    attempt(route, route::answer).close();
                    throw route.internalError(INJECTED);
                });
        };
    }

    private static Reply attempt(Route route, Answer answer) {
        try {
            return answer.get();
        } catch (AwsError e) {
            return route.refuse(e);
        } catch (IOException | RuntimeException e) {
            LOG.warn("{} failed", route.call().operation(), e);
            return route.refuse(route.internalError("The local stack failed: " + e));
        }
    }

    private interface Answer {
        Reply get() throws IOException;
    }
}
