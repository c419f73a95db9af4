package io.partita.local.athena;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.athena.ddl.DdlParser;
import io.partita.local.athena.dml.DmlParser;
import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.iceberg.IcebergEntry;
import io.partita.local.athena.iceberg.Vacuum;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.Refusals;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.JsonCall;
import io.partita.local.gateway.JsonService;
import io.partita.local.store.Store;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Athena's operations. Besides AWS's own there are two for benchmarks and tests, named {@code PartitaSet…}. */
public final class AthenaService implements JsonService, AutoCloseable {
    private static final int QUERY_BYTES = 262_144;
    private static final int ROWS_PER_PAGE = 1000;
    private static final int IDS_PER_CALL = 50;

    private final Engine engine;
    private final S3Client s3;
    private final WorkGroups workGroups;
    private final QueryHistory history;
    private final QueryRunner runner;
    private final DataCatalog dataCatalog;
    private volatile int vacuumLimit = Vacuum.FILES_PER_RUN;

    /**
     * Starts the engine in the background. Queries that need it stay QUEUED until it is ready.
     *
     * @param endpoint where the engine finds Glue and S3
     * @param glue like {@code s3}, a client that signs as {@link JsonCall#ENGINE}
     * @param directory the engine's scratch space
     */
    public AthenaService(Store store, URI endpoint, GlueClient glue, S3Client s3, Path directory) {
        this.s3 = s3;
        AthenaCatalog catalog = new AthenaCatalog(glue);

        workGroups = new WorkGroups(store);
        history = new QueryHistory(store);
        engine = Engine.startInBackground(endpoint, directory, entry -> IcebergEntry.reworded(entry, s3));
        dataCatalog = new DataCatalog(catalog, engine, store.map("athena.catalogs"));
        runner = new QueryRunner(engine, catalog, s3, history);
    }

    @Override
    public String targetPrefix() {
        return "AmazonAthena";
    }

    @Override
    public JsonNode call(JsonCall call) {
        Request request = new Request(call.body());
        return switch (call.operation()) {
            case "StartQueryExecution" -> start(request, call.queryFails());
            case "GetQueryExecution" -> Replies.object().set("QueryExecution", Replies.execution(execution(request)));
            case "BatchGetQueryExecution" -> batchGet(request);
            case "StopQueryExecution" -> stop(request);
            case "ListQueryExecutions" -> list(request);
            case "GetQueryResults" -> results(request);
            case "CreateWorkGroup" -> workGroups.create(request);
            case "GetWorkGroup" -> workGroups.get(request);
            case "CreateDataCatalog" -> dataCatalog.create(request);
            case "GetDataCatalog" -> dataCatalog.get(request);
            case "GetTableMetadata" -> dataCatalog.table(request);
            case "PartitaSetQueueDelay" -> setQueueDelay(request);
            case "PartitaSetVacuumLimit" -> setVacuumLimit(request);
            default ->
                throw new AwsError(
                        "UnknownOperationException", "The local stack's Athena has no operation " + call.operation());
        };
    }

    public boolean delaysQueries() {
        return runner.queueDelay().isPositive();
    }

    /** Cancels the queries that are under way, and stops the engine. */
    @Override
    public void close() {
        runner.close();
        engine.close();
    }

    private JsonNode start(Request request, BooleanSupplier mustFail) {
        WorkGroups.WorkGroup workGroup = workGroups.of(request);
        Submission submission = submission(request, workGroup);
        String id = history.idOfEarlier(submission)
                .orElseGet(() -> runner.submit(submission, accept(submission, workGroup), mustFail));
        return Replies.object().put("QueryExecutionId", id);
    }

    private static Submission submission(Request request, WorkGroups.WorkGroup workGroup) {
        String sql = request.required("QueryString");
        if (sql.getBytes(UTF_8).length > QUERY_BYTES) {
            throw Request.violation("queryString", "have length less than or equal to " + QUERY_BYTES);
        }
        String token = request.required("ClientRequestToken");
        if (token.length() < 32 || token.length() > 128) {
            throw Request.violation("clientRequestToken", "have length between 32 and 128");
        }
        if (!request.texts("ExecutionParameters").isEmpty()) {
            throw Refusals.notLocal("ExecutionParameters");
        }
        Request context = request.member("QueryExecutionContext");
        return new Submission(
                sql,
                context.text("Database").orElse(null),
                context.text("Catalog").orElse(null),
                workGroup.name(),
                workGroup.resultsFor(request.member("ResultConfiguration").text("OutputLocation")),
                token);
    }

    private AcceptedStatement accept(Submission submission, WorkGroups.WorkGroup workGroup) {
        AcceptedStatement statement = new DdlParser(engine, vacuumLimit)
                .parse(submission.sql())
                .orElseGet(() -> new DmlParser(engine).parse(submission.sql()));
        if (statement.choosesLocation() && workGroup.enforcesResults()) {
            throw Refusals.invalid("The CREATE TABLE AS query has an 'external_location' property, but the workgroup "
                    + workGroup.name() + " enforces one output location for all queries");
        }
        String bucket = submission.results().bucket();
        try {
            s3.headBucket(request -> request.bucket(bucket));
        } catch (S3Exception _) {
            throw Refusals.invalid("Unable to verify/create output bucket " + bucket);
        }
        return statement;
    }

    private AthenaQuery execution(Request request) {
        return history.require(request.required("QueryExecutionId"));
    }

    private JsonNode batchGet(Request request) {
        List<String> ids = request.texts("QueryExecutionIds");
        if (ids.isEmpty() || ids.size() > IDS_PER_CALL) {
            throw Request.violation("queryExecutionIds", "have length between 1 and " + IDS_PER_CALL);
        }
        ObjectNode reply = Replies.object();
        ArrayNode found = reply.putArray("QueryExecutions");
        ArrayNode missing = reply.putArray("UnprocessedQueryExecutionIds");
        for (String id : ids) {
            history.find(id)
                    .ifPresentOrElse(
                            execution -> found.add(Replies.execution(execution)),
                            () -> missing.addObject()
                                    .put("QueryExecutionId", id)
                                    .put("ErrorCode", "QUERY_EXECUTION_NOT_FOUND")
                                    .put("ErrorMessage", "QueryExecution " + id + " was not found"));
        }
        return reply;
    }

    private JsonNode stop(Request request) {
        runner.stop(request.required("QueryExecutionId"));
        return Replies.object();
    }

    private JsonNode list(Request request) {
        QueryHistory.Page page = history.newestFirst(
                workGroups.of(request).name(), request.text("NextToken"), request.pageSize(IDS_PER_CALL));
        ObjectNode reply = Replies.object();
        page.ids().forEach(reply.putArray("QueryExecutionIds")::add);
        page.nextToken().ifPresent(token -> reply.put("NextToken", token));
        return reply;
    }

    private JsonNode results(Request request) {
        AthenaQuery execution = execution(request);
        return switch (execution.state()) {
            case SUCCEEDED ->
                Replies.results(
                        execution,
                        ResultPage.read(s3, execution, request.text("NextToken"), request.pageSize(ROWS_PER_PAGE)));
            case QUEUED, RUNNING ->
                throw Refusals.withCode(
                        "INVALID_QUERY_EXECUTION_STATE",
                        "Query has not yet finished. Current state: " + execution.state());
            case FAILED ->
                throw Refusals.withCode(
                        "INVALID_QUERY_EXECUTION_STATE",
                        "Query did not finish successfully. Final query state: FAILED");
            case CANCELLED -> throw Refusals.withCode("RESULT_NOT_FOUND", "Could not find results");
        };
    }

    private JsonNode setVacuumLimit(Request request) {
        vacuumLimit = request.wholeNumber("Files", 1);
        return Replies.object();
    }

    private JsonNode setQueueDelay(Request request) {
        runner.setQueueDelay(Duration.ofMillis(request.wholeNumber("Milliseconds", 0)));
        return Replies.object();
    }
}
