package io.partita.local.athena;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.ResultColumn;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Queries and their results in the shapes of Athena's API. */
final class Replies {
    private Replies() {}

    static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    static ObjectNode engineVersion() {
        return object().put("SelectedEngineVersion", "AUTO").put("EffectiveEngineVersion", "Athena engine version 3");
    }

    static BigDecimal seconds(Instant instant) {
        return BigDecimal.valueOf(instant.toEpochMilli(), 3);
    }

    static ObjectNode execution(AthenaQuery execution) {
        Submission submission = execution.submission();
        ObjectNode reply = object().put("QueryExecutionId", execution.id())
                .put("Query", submission.sql())
                .put("StatementType", execution.kind().statementType())
                .put("SubstatementType", execution.kind().name())
                .put("WorkGroup", submission.workGroup());
        reply.putObject("ResultConfiguration")
                .put("OutputLocation", execution.resultFile().toString());
        ObjectNode context = reply.putObject("QueryExecutionContext");
        Optional.ofNullable(submission.database()).ifPresent(name -> context.put("Database", name));
        Optional.ofNullable(submission.catalog()).ifPresent(name -> context.put("Catalog", name));
        reply.set("Status", status(execution));
        reply.set("Statistics", statistics(execution));
        reply.set("EngineVersion", engineVersion());
        return reply;
    }

    static ObjectNode results(AthenaQuery execution, ResultPage page) {
        ObjectNode reply = object().put("UpdateCount", execution.output().updateCount());
        page.nextToken().ifPresent(token -> reply.put("NextToken", token));
        ObjectNode resultSet = reply.putObject("ResultSet");
        ArrayNode rows = resultSet.putArray("Rows");
        for (List<Optional<String>> row : page.rows()) {
            ArrayNode data = rows.addObject().putArray("Data");
            for (Optional<String> value : row) {
                ObjectNode cell = data.addObject();
                value.ifPresent(text -> cell.put("VarCharValue", text));
            }
        }
        resultSet
                .putObject("ResultSetMetadata")
                .putArray("ColumnInfo")
                .addAll(execution.output().columns().stream()
                        .map(Replies::column)
                        .toList());
        return reply;
    }

    private static ObjectNode column(ResultColumn column) {
        return object().put("CatalogName", "hive")
                .put("SchemaName", "")
                .put("TableName", "")
                .put("Name", column.name())
                .put("Label", column.name())
                .put("Type", column.type())
                .put("Precision", column.precision())
                .put("Scale", column.scale())
                .put("Nullable", "UNKNOWN")
                .put("CaseSensitive", column.type().endsWith("char"));
    }

    private static ObjectNode status(AthenaQuery execution) {
        ObjectNode status = object().put("State", execution.state().name())
                .put("SubmissionDateTime", seconds(execution.submitted()));
        Optional.ofNullable(execution.completed()).ifPresent(end -> status.put("CompletionDateTime", seconds(end)));
        if (execution.state() == AthenaQuery.State.CANCELLED) {
            status.put("StateChangeReason", "Query cancelled by user");
        }
        QueryError error = execution.error();
        if (error != null) {
            status.put("StateChangeReason", error.message())
                    .putObject("AthenaError")
                    .put("ErrorCategory", error.category())
                    .put("ErrorType", error.type())
                    .put("Retryable", error.retryable())
                    .put("ErrorMessage", error.message());
        }
        return status;
    }

    private static ObjectNode statistics(AthenaQuery execution) {
        Instant end = requireNonNullElse(execution.completed(), Instant.now());
        Instant start = requireNonNullElse(execution.started(), end);
        long queued = Duration.between(execution.submitted(), start).toMillis();
        long running = Duration.between(start, end).toMillis();
        return object().put("DataScannedInBytes", execution.output().bytesScanned())
                .put("QueryQueueTimeInMillis", queued)
                .put("QueryPlanningTimeInMillis", execution.output().planningMillis())
                .put("EngineExecutionTimeInMillis", running)
                .put("ServiceProcessingTimeInMillis", 0)
                .put("TotalExecutionTimeInMillis", queued + running);
    }
}
