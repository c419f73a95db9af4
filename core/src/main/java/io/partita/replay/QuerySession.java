package io.partita.replay;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.PassingFailure;
import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import io.partita.task.ModelRun;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries for a step that is replayed until they end. It knows each query by a name, and keeps track of its
 * attempts: a repeated invocation rejoins the query, and only a deliberate new attempt starts another.
 */
public final class QuerySession implements Replay {
    /** The most queries of one model execution, apart from its batches. It bounds the replays and the history. */
    public static final int MAX_QUERIES = 300;

    private static final int MAX_ATTEMPTS = 4;

    /** The pauses between them add up to about twenty minutes. */
    private static final int MAX_REFUSALS = 30;

    /**
     * The latest attempt at a query. It has no id until it has been started.
     *
     * @param refusals how often Athena has had no room for it
     * @param backsOff whether a pause must come before it is started
     */
    public record Tracked(
            int attempt,
            int refusals,
            boolean backsOff,
            @Nullable String id,
            boolean succeeded) {
        static Tracked unstarted(int attempt) {
            return new Tracked(attempt, 0, false, null, false);
        }
    }

    private final ModelRun run;
    private final ObjectStore store;
    private final Catalog catalog;
    private final QueryEngine engine;
    private final Map<String, QueryResult> results;
    private final Map<String, Tracked> tracked;
    private final Map<String, String> started;
    private final Map<String, Object> worked = new HashMap<>();
    private final AwaitedQueries awaited;
    private final QueryStarter starter;

    /** @param results those fetched before, by query id, which spare each replay from fetching them again */
    public QuerySession(
            ModelRun run,
            ObjectStore store,
            Catalog catalog,
            QueryEngine engine,
            Map<String, QueryResult> results,
            Memory.Queries remembered) {
        this.run = run;
        this.store = store;
        this.catalog = catalog;
        this.engine = engine;
        this.results = results;
        this.tracked = new LinkedHashMap<>(remembered.tracked());
        this.started = new LinkedHashMap<>(remembered.started());
        this.awaited = new AwaitedQueries(engine);
        this.starter = new QueryStarter(run, store, engine);
    }

    @Override
    public <T> T once(String key, Class<T> type, Supplier<T> work) {
        if (!worked.containsKey(key)) {
            S3Path path = run.path(key + ".json");
            worked.put(key, store.findJson(path, type).orElseGet(() -> {
                T value = work.get();
                return store.replace(path, null, Json.bytes(value))
                        ? value
                        : store.findJson(path, type).orElseThrow(() -> new PassingFailure(path + " is being written"));
            }));
        }
        return type.cast(requireNonNull(worked.get(key)));
    }

    @Override
    public Success complete(String key, IntFunction<String> sqlOfAttempt) {
        return advance(key, sqlOfAttempt, true).orElseThrow(Suspended::new);
    }

    @Override
    public Success completeOnce(String key, Supplier<String> sql) {
        return advance(key, _ -> sql.get(), false).orElseThrow(Suspended::new);
    }

    @Override
    public QueryResult result(Success query, int maxRows) {
        return results.computeIfAbsent(query.id(), id -> engine.result(id, maxRows));
    }

    @Override
    public long rowsWritten(Success query) {
        return engine.rowsWritten(query.id());
    }

    @Override
    public boolean showsValues() {
        return !run.task().governance().hidesValues();
    }

    /** The end of a query's current attempt, whatever it is; empty while under way. */
    public Optional<QueryStatus> poll(String name, IntFunction<String> sql) {
        return pollIn(run.invocation().schema(), name, sql);
    }

    /** Like {@link #poll}, for a statement whose bare names lie in another database than the project's. */
    public Optional<QueryStatus> pollIn(String database, String name, IntFunction<String> sql) {
        Tracked query = current(name);
        if (query.backsOff()) {
            tracked.put(name, Tracked.unstarted(query.attempt()));
            awaited.backOff();
            return Optional.empty();
        }
        if (query.id() == null) {
            begin(database, name, query.attempt(), sql.apply(query.attempt()));
            return Optional.empty();
        }
        QueryStatus status = status(name);
        if (status.isUnderWay()) {
            awaited.add(query.id());
            return Optional.empty();
        }
        return Optional.of(status);
    }

    /** Where a query that has been started stands. */
    public QueryStatus status(String name) {
        return awaited.statusOf(requireNonNull(current(name).id()));
    }

    public int attempt(String name) {
        return current(name).attempt();
    }

    /** Makes the next poll start a new attempt, after a pause that grows and varies. False if none is left. */
    public boolean tryAgain(String name) {
        return attemptAnew(name, true);
    }

    /** Like {@link #tryAgain}, for a statement that has been mended and so needs no pause. */
    public boolean tryMended(String name) {
        return attemptAnew(name, false);
    }

    /** Makes the next poll start a new attempt, with another statement, although the last one may have succeeded. */
    public void startOver(String name) {
        tracked.put(name, Tracked.unstarted(attempt(name) + 1));
    }

    /** The error for a query that has failed. */
    public PartitaException failure(QueryStatus failed) {
        return starter.failure(
                failed.retryable() ? ErrorCode.SERVICE_FAILED : ErrorCode.QUERY_FAILED, failed.sql(), failed.reason());
    }

    /** The key of a query that the run has started, if that was recorded. */
    public Optional<String> keyOf(String id) {
        return Optional.ofNullable(started.get(id));
    }

    /** The ids of all queries that the run is known to have started. */
    public List<String> startedIds() {
        return List.copyOf(started.keySet());
    }

    /** Counts a batch's queries among the run's. */
    public void include(Memory.Queries ofBatch) {
        started.putAll(ofBatch.started());
    }

    public Memory.Queries remembered() {
        return new Memory.Queries(new LinkedHashMap<>(tracked), new LinkedHashMap<>(started));
    }

    public AwaitedQueries awaited() {
        return awaited;
    }

    private boolean attemptAnew(String name, boolean backsOff) {
        int attempt = attempt(name);
        if (attempt < MAX_ATTEMPTS) {
            tracked.put(name, new Tracked(attempt + 1, 0, backsOff, null, false));
        }
        return attempt < MAX_ATTEMPTS;
    }

    private Optional<Success> advance(String name, IntFunction<String> sql, boolean repeatable) {
        Tracked query = current(name);
        if (query.succeeded()) {
            return Optional.of(new Success(requireNonNull(query.id()), query.attempt()));
        }
        return poll(name, sql).flatMap(status -> {
            if (status.state() == QueryStatus.State.SUCCEEDED) {
                tracked.put(name, new Tracked(query.attempt(), 0, false, status.id(), true));
                return Optional.of(new Success(status.id(), query.attempt()));
            }
            if (repeatable && status.retryable() && tryAgain(name)) {
                return advance(name, sql, true);
            }
            throw failure(status);
        });
    }

    /** Where the workgroup makes two statements of a CTAS, the query is the second, or the first if that fails. */
    private void begin(String database, String name, int attempt, String sql) {
        String workGroup = run.assignment().workGroup();
        LocatedCtas ctas = workGroup == null ? null : LocatedCtas.of(sql, run).orElse(null);
        if (workGroup == null || ctas == null || !once("enforced", Boolean.class, engine::enforcesResults)) {
            start(database, name, attempt, sql);
            return;
        }
        String creation = ctas.creation(workGroup);
        pollIn(database, name + attempt + "_empty", _ -> creation).ifPresent(created -> {
            if (created.state() == QueryStatus.State.SUCCEEDED) {
                start(database, name, attempt, ctas.insertion(catalog));
            } else {
                tracked.put(name, new Tracked(attempt, 0, false, created.id(), false));
                awaited.add(created.id());
            }
        });
    }

    private void start(String database, String name, int attempt, String sql) {
        if (!tracked.containsKey(name) && tracked.size() >= MAX_QUERIES) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s has run %d queries for its templates, hooks and tests, which is the limit. Combine some of them"
                            .formatted(run.assignment().name(), MAX_QUERIES));
        }
        String id = starter.start(database, name, attempt, sql).orElse(null);
        if (id == null) {
            awaitQuota(name);
            return;
        }
        tracked.put(name, new Tracked(attempt, 0, false, id, false));
        started.put(id, name);
        awaited.addStarted(id);
    }

    private void awaitQuota(String name) {
        Tracked refused = current(name);
        if (refused.refusals() >= MAX_REFUSALS) {
            throw new PartitaException(
                    ErrorCode.QUOTA_FULL,
                    "Athena had no room for another query in %d tries. Lower maxQueries, run less at the same time, or raise the account's quota of active queries"
                            .formatted(MAX_REFUSALS));
        }
        tracked.put(name, new Tracked(refused.attempt(), refused.refusals() + 1, false, null, false));
        awaited.backOff();
    }

    private Tracked current(String name) {
        return tracked.getOrDefault(name, Tracked.unstarted(1));
    }
}
