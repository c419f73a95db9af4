package io.partita.local.athena;

import io.partita.base.Json;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.Refusals;
import io.partita.local.store.Index;
import io.partita.local.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Every query that was ever accepted, with its token. All of it is in the store, so it outlives a restart. */
final class QueryHistory {
    private static final QueryError INTERRUPTED =
            QueryError.passing("GENERIC_INTERNAL_ERROR", "The local stack ended while the query was under way");

    private final Map<String, String> executions;
    private final Map<String, String> idsByToken;
    private final Map<String, String> unfinished;

    /** The keys are a workgroup and a number that counts down, so the newest query of each workgroup sorts first. */
    private final Map<String, String> idsByAge;

    private final Index ageIndex;

    /** A query is asked after many times before it ends, which should not parse it each time. */
    private final Map<String, AthenaQuery> underWay = new ConcurrentHashMap<>();

    record Page(List<String> ids, Optional<String> nextToken) {}

    QueryHistory(Store store) {
        executions = store.map("athena.executions");
        idsByToken = store.map("athena.tokens");
        unfinished = store.map("athena.unfinished");
        idsByAge = store.map("athena.ages");
        ageIndex = store.index("athena.ages");
        for (String id : unfinished.keySet()) {
            find(id).ifPresent(execution -> update(execution.failed(INTERRUPTED, execution.output())));
        }
    }

    synchronized void add(AthenaQuery execution) {
        unfinished.put(execution.id(), "");
        update(execution);
        idsByToken.put(execution.submission().token(), execution.id());
        String age = Integer.toString(Integer.MAX_VALUE - idsByAge.size());
        idsByAge.put(execution.submission().workGroup() + "/" + age, execution.id());
    }

    void update(AthenaQuery execution) {
        executions.put(execution.id(), Json.text(execution));
        if (execution.completed() == null) {
            underWay.put(execution.id(), execution);
        } else {
            underWay.remove(execution.id());
            unfinished.remove(execution.id());
        }
    }

    Optional<AthenaQuery> find(String id) {
        return Optional.ofNullable(underWay.get(id))
                .or(() -> Optional.ofNullable(executions.get(id)).map(json -> Json.read(json, AthenaQuery.class)));
    }

    AthenaQuery require(String id) {
        return find(id).orElseThrow(() ->
                Refusals.withCode("QUERY_EXECUTION_NOT_FOUND", "QueryExecution " + id + " was not found"));
    }

    /** The query that was started with the same token, however it ended. Reuse for another request is refused. */
    Optional<String> idOfEarlier(Submission submission) {
        Optional<AthenaQuery> earlier =
                Optional.ofNullable(idsByToken.get(submission.token())).flatMap(this::find);
        if (earlier.isPresent() && !earlier.get().submission().isRepeatedBy(submission)) {
            throw Refusals.withCode("IDEMPOTENT_PARAMETER_MISMATCH", "Idempotent parameters do not match");
        }
        return earlier.map(AthenaQuery::id);
    }

    Page newestFirst(String workGroup, Optional<String> token, int size) {
        String prefix = workGroup + "/";
        List<Map.Entry<String, String>> entries = ageIndex.scan(prefix, prefix + token.orElse(""))
                .limit(size + 1L)
                .toList();
        return new Page(
                entries.stream().limit(size).map(Map.Entry::getValue).toList(),
                entries.stream()
                        .skip(size)
                        .findFirst()
                        .map(next -> next.getKey().substring(prefix.length())));
    }
}
