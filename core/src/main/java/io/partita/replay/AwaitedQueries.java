package io.partita.replay;

import static java.util.Objects.requireNonNull;

import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What a replay of a step has been suspended for. It asks Athena no more about a query that has ended. */
public final class AwaitedQueries {
    private final QueryEngine engine;
    private final Map<String, QueryStatus> ended = new HashMap<>();
    private final Set<String> underWay = new LinkedHashSet<>();
    private boolean startedAny;
    private boolean backingOff;

    AwaitedQueries(QueryEngine engine) {
        this.engine = engine;
    }

    /** Forgets the queries of the last replay. */
    public void beginReplay() {
        underWay.clear();
        startedAny = false;
    }

    public boolean hasStartedAny() {
        return startedAny;
    }

    public boolean isBackingOff() {
        return backingOff;
    }

    public boolean isEmpty() {
        return underWay.isEmpty();
    }

    public boolean hasAnyEnded() {
        return underWay.stream().anyMatch(id -> !statusOf(id).isUnderWay());
    }

    void add(String id) {
        underWay.add(id);
    }

    void addStarted(String id) {
        add(id);
        startedAny = true;
    }

    void backOff() {
        backingOff = true;
    }

    QueryStatus statusOf(String id) {
        QueryStatus status = ended.containsKey(id) ? requireNonNull(ended.get(id)) : engine.status(id);
        if (!status.isUnderWay()) {
            ended.put(id, status);
        }
        return status;
    }
}
