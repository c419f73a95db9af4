package io.partita.publish;

import io.partita.replay.QueryTag;
import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Finds a run's queries by their tag, which also finds those whose ids were lost when the run was cut short. */
public final class StrayQueries {
    /** Allows for the difference between the clocks of Step Functions and Athena. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    private StrayQueries() {}

    /** Cancels those under way. Gives all the run's queries, as they stood before that. */
    public static List<QueryStatus> cancel(QueryEngine athena, String run, Instant startedAt) {
        List<QueryStatus> queries = athena.since(startedAt.minus(CLOCK_SKEW)).stream()
                .filter(query -> QueryTag.namesRun(query, run))
                .toList();
        queries.stream().filter(QueryStatus::isUnderWay).forEach(query -> athena.cancel(query.id()));
        return queries;
    }
}
