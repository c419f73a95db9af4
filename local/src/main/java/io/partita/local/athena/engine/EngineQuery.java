package io.partita.local.athena.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.inject.Key;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryFailure;
import io.trino.Session;
import io.trino.client.direct.DirectTrinoClient;
import io.trino.dispatcher.DispatchQuery;
import io.trino.execution.ExecutionFailureInfo;
import io.trino.execution.QueryInfo;
import io.trino.execution.QueryManagerConfig;
import io.trino.execution.QueryStats;
import io.trino.operator.DirectExchangeClientSupplier;
import io.trino.server.SessionContext;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.ErrorCode;
import io.trino.spi.Page;
import io.trino.spi.block.BlockEncodingSerde;
import io.trino.spi.security.Identity;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's way through Trino. Results are taken straight from its tasks, which spares the polling. */
final class EngineQuery implements DirectTrinoClient.QueryResultsListener {
    private static final Logger LOG = LoggerFactory.getLogger(EngineQuery.class);
    private static final Duration STATISTICS_PATIENCE = Duration.ofMinutes(1);
    private static final Duration PATIENCE_AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Set<String> PASSING_ERRORS =
            Set.of("ICEBERG_COMMIT_ERROR", "HIVE_METASTORE_ERROR", "CLUSTER_OUT_OF_MEMORY");

    private final TestingTrinoServer server;
    private final QueryContext context;
    private final ResultListener listener;
    private final CompletableFuture<List<Type>> types = new CompletableFuture<>();

    EngineQuery(TestingTrinoServer server, QueryContext context, ResultListener listener) {
        this.server = server;
        this.context = context;
        this.listener = listener;
    }

    void run(String sql, Map<String, String> hiveSettings) {
        DirectTrinoClient client = new DirectTrinoClient(
                server.getDispatchManager(),
                server.getQueryManager(),
                server.getInstance(Key.get(QueryManagerConfig.class)),
                server.getInstance(Key.get(DirectExchangeClientSupplier.class)),
                server.getInstance(Key.get(BlockEncodingSerde.class)));
        // Trino is sure to know the query once it has told its columns, however early the request to stop came.
        CompletableFuture<?> _ = types.runAfterBothAsync(context.stopRequest(), this::cancel);
        QueryInfo info = finalInfo(client.execute(SessionContext.fromSession(session(hiveSettings)), sql, this));
        QueryStats statistics = info.getQueryStats();
        context.output()
                .setStatistics(
                        statistics.getPhysicalInputDataSize().toBytes(),
                        statistics.getAnalysisTime().toMillis()
                                + statistics.getPlanningTime().toMillis());
        ExecutionFailureInfo failure = info.getFailureInfo();
        if (failure != null) {
            throw new QueryFailure(errorOf(requireNonNull(info.getErrorCode()), failure));
        }
    }

    @Override
    public void setOutputColumns(List<String> names, List<Type> columnTypes) {
        if (!types.isDone()) {
            listener.columns(IntStream.range(0, names.size())
                    .mapToObj(index -> ResultValues.column(names.get(index), columnTypes.get(index)))
                    .toList());
            types.complete(columnTypes);
        }
    }

    @Override
    public void consumeOutputPage(Page page) {
        List<Type> columnTypes = types.join();
        for (int position = 0; position < page.getPositionCount(); position++) {
            List<@Nullable String> values = new ArrayList<>(columnTypes.size());
            for (int channel = 0; channel < columnTypes.size(); channel++) {
                Type type = columnTypes.get(channel);
                Object value = type.getObjectValue(page.getBlock(channel), position);
                values.add(value == null ? null : ResultValues.print(type, value));
            }
            listener.row(values);
        }
    }

    private Session session(Map<String, String> hiveSettings) {
        Identity athena = Identity.ofUser("athena");
        Session.SessionBuilder session = Session.builder(server.getSessionPropertyManager())
                .setQueryId(server.getDispatchManager().createQueryId())
                .setIdentity(athena)
                .setOriginalIdentity(athena)
                .setTraceToken(Optional.of(context.id()))
                .setCatalog(AthenaCatalog.NAME)
                .setSchema(context.database())
                .setTimeZoneKey(TimeZoneKey.UTC_KEY)
                .setLocale(Locale.US)
                .setSystemProperties(EngineSettings.SESSION);
        hiveSettings.forEach((name, value) -> session.setCatalogSessionProperty(AthenaCatalog.NAME, name, value));
        return session.build();
    }

    private void cancel() {
        server.getDispatchManager().getQueries().stream()
                .filter(query -> query.getSession().getTraceToken().equals(Optional.of(context.id())))
                .forEach(query -> server.getDispatchManager().cancelQuery(query.getQueryId()));
    }

    /** A query ends a moment before its tasks have all reported how much they read. */
    private QueryInfo finalInfo(DispatchQuery query) {
        QueryInfo soFar = query.getFullQueryInfo();
        if (soFar.isFinalQueryInfo() || !server.getQueryManager().hasQuery(query.getQueryId())) {
            return soFar;
        }
        CompletableFuture<QueryInfo> info = new CompletableFuture<>();
        server.addFinalQueryInfoListener(query.getQueryId(), info::complete);
        Duration patience = soFar.getFailureInfo() == null ? STATISTICS_PATIENCE : PATIENCE_AFTER_FAILURE;
        return info.completeOnTimeout(soFar, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private QueryError errorOf(ErrorCode code, ExecutionFailureInfo failure) {
        String message = requireNonNullElse(failure.message(), failure.type());
        if (PASSING_ERRORS.contains(code.getName())) {
            LOG.warn("Query {} met a passing fault", context.id(), failure.toException());
            return QueryError.passing(code.getName(), message);
        }
        return switch (code.getType()) {
            case USER_ERROR, EXTERNAL -> QueryError.user(code.getName(), message);
            case INTERNAL_ERROR, INSUFFICIENT_RESOURCES -> {
                LOG.warn("Query {} failed in the engine", context.id(), failure.toException());
                yield QueryError.system(code.getName(), message);
            }
        };
    }
}
