package io.partita.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.partita.base.Digests;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.spi.Clock;
import io.partita.spi.QueryStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries for a step that is replayed until they end. A query is known by a name, and its request token derives
 * from run, name and attempt: a repeated invocation rejoins the query, and only a deliberate new attempt starts another.
 */
public final class QuerySession {
    /** The most queries of one model execution outside its batches, which keeps payload and history within limits. */
    public static final int MAX_QUERIES = 300;

    private static final int MAX_ATTEMPTS = 4;
    private static final int QUOTA_BACKOFF_SECONDS = 60;
    private static final int MAX_REFUSALS = 30;
    private static final String STATEMENT_LABEL = "\nCompiled SQL: ";

    /**
     * The latest attempt at a query. It has no id until it has been started.
     *
     * @param refusals how often Athena has had no room for it
     */
    public record Tracked(
            int attempt, int refusals, @Nullable String id, boolean succeeded) {
        static final Tracked FIRST = new Tracked(1, 0, null, false);
    }

    public record Success(String id, int attempt) {}

    private final Services services;
    private final Workspace workspace;
    private final Step step;
    private final String database;
    private final Map<String, Tracked> tracked;
    private boolean startedAny;
    private int backoffSeconds;

    QuerySession(Services services, Workspace workspace, Step step, String database, Map<String, Tracked> tracked) {
        this.services = services;
        this.workspace = workspace;
        this.step = step;
        this.database = database;
        this.tracked = new LinkedHashMap<>(tracked);
    }

    /**
     * Sees a query through to success, making a new attempt after a passing fault.
     *
     * @param sql gives an attempt's statement just before it starts; two attempts must not write to the same place
     * @throws Suspended while it is under way
     * @throws PartitaException if it fails for good
     */
    public Success complete(String name, IntFunction<String> sql) {
        return advance(name, sql, true).orElseThrow(Suspended::new);
    }

    /** Like {@link #complete}, for a statement that may have written something before it failed: it gets one attempt. */
    public Success completeOnce(String name, Supplier<String> sql) {
        return advance(name, _ -> sql.get(), false).orElseThrow(Suspended::new);
    }

    /** The end of a query's current attempt, whatever it is; empty while under way. */
    public Optional<QueryStatus> poll(String name, IntFunction<String> sql) {
        return pollIn(database, name, sql);
    }

    /** Like {@link #poll}, for a statement whose bare names lie in another database than the project's. */
    public Optional<QueryStatus> pollIn(String context, String name, IntFunction<String> sql) {
        Tracked query = current(name);
        if (query.id() == null) {
            start(context, name, query.attempt(), sql.apply(query.attempt()));
            return Optional.empty();
        }
        return Optional.of(status(name)).filter(status -> !status.isUnderWay());
    }

    /** Where a query that has been started stands. */
    public QueryStatus status(String name) {
        return services.athena().status(requireNonNull(current(name).id()));
    }

    public Clock clock() {
        return services.clock();
    }

    public int attempt(String name) {
        return current(name).attempt();
    }

    /** Makes the next poll start a new attempt, after a pause that grows and varies. False if none is left. */
    public boolean tryAgain(String name) {
        int attempt = attempt(name);
        if (attempt >= MAX_ATTEMPTS) {
            return false;
        }
        tracked.put(name, new Tracked(attempt + 1, 0, null, false));
        backOff(2 << attempt);
        return true;
    }

    /** Makes the next poll start a new attempt, with another statement, although the last one may have succeeded. */
    public void startOver(String name) {
        tracked.put(name, new Tracked(attempt(name) + 1, 0, null, false));
    }

    public QueryResult result(Success query, int maxRows) {
        return services.result(query.id(), maxRows);
    }

    /** The error for a failed statement, which is saved as Athena received it so that line numbers hold. */
    public PartitaException failure(String taggedSql, String reason) {
        S3Path path = workspace.path(Digests.of(taggedSql).substring(0, 8) + ".sql");
        services.store().write(path, taggedSql.getBytes(UTF_8));
        return new PartitaException(reason.strip() + STATEMENT_LABEL + path);
    }

    /** The saved statement that a message from {@link #failure} names. Only the message crosses Step Functions. */
    public static Optional<S3Path> statementNamedIn(String message) {
        int label = message.lastIndexOf(STATEMENT_LABEL);
        return label < 0 ? Optional.empty() : S3Path.tryParse(message.substring(label + STATEMENT_LABEL.length()));
    }

    /** The ids of all queries that the run is known to have started, in this execution and in its children. */
    public List<String> startedIds() {
        return services.store()
                .list(workspace.path("queries"))
                .map(marker -> marker.path().name())
                .toList();
    }

    Map<String, Tracked> tracked() {
        return tracked;
    }

    boolean hasStartedAny() {
        return startedAny;
    }

    int backoffSeconds() {
        return backoffSeconds;
    }

    private Optional<Success> advance(String name, IntFunction<String> sql, boolean repeatable) {
        Tracked query = current(name);
        if (query.succeeded()) {
            return Optional.of(new Success(requireNonNull(query.id()), query.attempt()));
        }
        return poll(name, sql).flatMap(status -> {
            if (status.state() == QueryStatus.State.SUCCEEDED) {
                tracked.put(name, new Tracked(query.attempt(), 0, status.id(), true));
                return Optional.of(new Success(status.id(), query.attempt()));
            }
            if (repeatable && status.retryable() && tryAgain(name)) {
                return Optional.empty();
            }
            throw failure(status.sql(), status.reason());
        });
    }

    private void start(String context, String name, int attempt, String sql) {
        if (!tracked.containsKey(name) && tracked.size() >= MAX_QUERIES) {
            throw new PartitaException(
                    "%s has run %d queries for its templates, hooks and tests, which is the limit. Combine some of them"
                            .formatted(step.name(), MAX_QUERIES));
        }
        String run = step.execution().run();
        QueryTag tagged = QueryTag.on(sql, step.name(), run);
        String id;
        try {
            id = services.athena()
                    .start(
                            tagged.sql(),
                            context,
                            tagged.resultFolder(),
                            Digests.of(run, name, Integer.toString(attempt)))
                    .orElse(null);
        } catch (PartitaException refused) {
            throw failure(tagged.sql(), String.valueOf(refused.getMessage()));
        }
        if (id == null) {
            awaitQuota(name);
            return;
        }
        services.store().write(workspace.path("queries/" + id), name.getBytes(UTF_8));
        tracked.put(name, new Tracked(attempt, 0, id, false));
        startedAny = true;
    }

    private void awaitQuota(String name) {
        Tracked refused = current(name);
        if (refused.refusals() >= MAX_REFUSALS) {
            throw new PartitaException(
                    "Athena had no room for another query in %d tries. Lower maxQueries, run less at the same time, or raise the account's quota of active queries"
                            .formatted(MAX_REFUSALS));
        }
        tracked.put(name, new Tracked(refused.attempt(), refused.refusals() + 1, null, false));
        backOff(QUOTA_BACKOFF_SECONDS);
    }

    private void backOff(int atMostSeconds) {
        backoffSeconds = services.clock().randomBetween(atMostSeconds / 2, atMostSeconds);
    }

    private Tracked current(String name) {
        return tracked.getOrDefault(name, Tracked.FIRST);
    }
}
