package io.partita.local.athena;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.partita.base.S3Path;
import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.QueryOutput;
import io.partita.local.athena.query.StatementKind;
import io.partita.local.gateway.AwsError;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.s3.S3Client;

/** Takes accepted queries from QUEUED to their end, a few at a time, and keeps to the quotas of active queries. */
final class QueryRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(QueryRunner.class);
    private static final int ACTIVE_QUERIES = 20;
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);
    private static final QueryError INJECTED_FAULT =
            QueryError.passing("GENERIC_INTERNAL_ERROR", "The query was failed by an injected fault");

    /** A write holds buffers for up to 100 files. Reads have places of their own, so as not to wait behind writes. */
    private final Semaphore writePlaces = new Semaphore(3, true);

    private final Semaphore otherPlaces = new Semaphore(4, true);
    private final Map<String, Active> active = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("athena-", 1).daemon().factory());
    private final Engine engine;
    private final AthenaCatalog catalog;
    private final S3Client s3;
    private final QueryHistory history;
    private volatile Duration queueDelay = Duration.ZERO;

    private record Active(StatementKind.Work work, CompletableFuture<Boolean> stopRequest) {}

    QueryRunner(Engine engine, AthenaCatalog catalog, S3Client s3, QueryHistory history) {
        this.engine = engine;
        this.catalog = catalog;
        this.s3 = s3;
        this.history = history;
    }

    Duration queueDelay() {
        return queueDelay;
    }

    void setQueueDelay(Duration delay) {
        queueDelay = delay;
    }

    /**
     * Queues a query, unless its token has been seen before, and returns its id.
     *
     * @param mustFail asked once, and only for a query that is really going to run
     */
    synchronized String submit(Submission submission, AcceptedStatement statement, BooleanSupplier mustFail) {
        Optional<String> earlier = history.idOfEarlier(submission);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        requireRoom(statement.kind().work());
        AthenaQuery execution = AthenaQuery.queued(submission, statement.kind());
        Active query = new Active(statement.kind().work(), new CompletableFuture<>());
        Consumer<QueryContext> work =
                mustFail.getAsBoolean() ? context -> sabotage(statement, context) : statement.work();
        history.add(execution);
        active.put(execution.id(), query);
        CompletableFuture.delayedExecutor(queueDelay.toMillis(), TimeUnit.MILLISECONDS, threads)
                .execute(() -> runInTurn(execution.id(), query, work));
        return execution.id();
    }

    /** A queued query is cancelled at once, and a running one when the engine has let go. An ended one stays as it is. */
    synchronized void stop(String id) {
        AthenaQuery execution = history.require(id);
        Optional.ofNullable(active.get(id))
                .ifPresent(query -> query.stopRequest().complete(true));
        if (execution.state() == AthenaQuery.State.QUEUED) {
            finish(execution.cancelled(QueryOutput.Summary.NONE));
        }
    }

    @Override
    public void close() {
        List.copyOf(active.keySet()).forEach(this::stop);
        threads.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, STOP_PATIENCE)) {
            LOG.warn("The queries {} did not stop in time", active.keySet());
        }
    }

    private void requireRoom(StatementKind.Work work) {
        long peers = active.values().stream()
                .filter(query -> query.work().isDml() == work.isDml())
                .count();
        if (peers >= ACTIVE_QUERIES) {
            throw new AwsError(
                    400,
                    "TooManyRequestsException",
                    "You have exceeded the limit for the number of queries you can run concurrently",
                    Map.of("Reason", "CONCURRENT_QUERY_LIMIT_EXCEEDED"));
        }
    }

    private void runInTurn(String id, Active query, Consumer<QueryContext> work) {
        if (query.work() != StatementKind.Work.CATALOG) {
            CompletableFuture.anyOf(engine.started(), query.stopRequest()).join();
        }
        Semaphore places = query.work() == StatementKind.Work.WRITE ? writePlaces : otherPlaces;
        places.acquireUninterruptibly();
        try {
            begin(id).ifPresent(running -> finish(run(running, query, work)));
        } finally {
            places.release();
        }
    }

    private synchronized Optional<AthenaQuery> begin(String id) {
        if (!active.containsKey(id)) {
            return Optional.empty();
        }
        AthenaQuery running = history.require(id).running();
        history.update(running);
        return Optional.of(running);
    }

    private synchronized void finish(AthenaQuery ended) {
        history.update(ended);
        active.remove(ended.id());
    }

    private AthenaQuery run(AthenaQuery execution, Active query, Consumer<QueryContext> work) {
        try (QueryOutput output = new QueryOutput()) {
            try {
                work.accept(contextOf(execution, query, output));
                storeResult(execution, output);
                return execution.succeeded(output.summary());
            } catch (QueryFailure failure) {
                return query.stopRequest().isDone()
                        ? execution.cancelled(output.summary())
                        : execution.failed(failure.error(), output.summary());
            }
        } catch (AwsServiceException e) {
            return execution.failed(errorOf(e), QueryOutput.Summary.NONE);
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
            LOG.error("Query {} failed unexpectedly", execution.id(), e);
            return execution.failed(
                    QueryError.system("GENERIC_INTERNAL_ERROR", e.toString()), QueryOutput.Summary.NONE);
        }
    }

    private QueryContext contextOf(AthenaQuery execution, Active query, QueryOutput output) {
        Submission submission = execution.submission();
        String catalogName = requireNonNullElse(submission.catalog(), AthenaCatalog.NAME);
        if (!catalogName.equalsIgnoreCase(AthenaCatalog.NAME)) {
            throw new QueryFailure("CATALOG_NOT_FOUND", "Catalog '" + catalogName + "' does not exist");
        }
        String database = requireNonNullElse(submission.database(), "default").toLowerCase(Locale.ROOT);
        return new QueryContext(
                execution.id(), database, submission.results(), catalog, s3, output, query.stopRequest());
    }

    private void storeResult(AthenaQuery execution, QueryOutput output) throws IOException {
        if (execution.kind().work() != StatementKind.Work.WRITE) {
            S3Path file = execution.resultFile();
            s3.putObject(request -> request.bucket(file.bucket()).key(file.key()), output.file());
        }
    }

    private static void sabotage(AcceptedStatement statement, QueryContext context) {
        try {
            statement.workWithoutCommit().accept(context);
        } catch (QueryFailure failure) {
            LOG.debug("Query {} would have failed without the fault", context.id(), failure);
        }
        throw new QueryFailure(INJECTED_FAULT);
    }

    /** What Glue or S3 answered to a statement that calls them itself. */
    private static QueryError errorOf(AwsServiceException e) {
        String message =
                e.awsErrorDetails().errorCode() + ": " + e.awsErrorDetails().errorMessage();
        return switch (e) {
            case EntityNotFoundException _ -> QueryError.user("NOT_FOUND", message);
            case ConcurrentModificationException _ -> QueryError.passing("HIVE_METASTORE_ERROR", message);
            default -> QueryError.user("GENERIC_USER_ERROR", message);
        };
    }
}
