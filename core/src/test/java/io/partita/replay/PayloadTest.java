package io.partita.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.PipelineFunction;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.LiveTable;
import io.partita.pipeline.Pipeline;
import io.partita.problem.Failure;
import io.partita.problem.Problem;
import io.partita.project.Node;
import io.partita.spi.Ports;
import io.partita.task.Assignment;
import io.partita.task.ModelExecution;
import io.partita.task.ReportBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PayloadTest {
    @Test
    void aUsersErrorIsUnwrappedFromLambdaAndAChildExecution() {
        String lambda = Json.text(Map.of("errorMessage", "no such column"));
        String child =
                Json.text(Map.of("Status", "FAILED", "Error", PartitaException.class.getName(), "Cause", lambda));

        assertThat(new Failure("States.TaskFailed", child).problem().message()).isEqualTo("no such column");
    }

    @Test
    void anyOtherErrorKeepsItsName() {
        assertThat(new Failure("Sandbox.Timedout", "Task timed out").problem().message())
                .isEqualTo("Task timed out (Sandbox.Timedout)");
    }

    @Test
    void aModelsNameCannotBreakOutOfTheQueryComment() {
        assertThat(QueryTag.on("select 1", "m\ndrop table t\r--", "run").sql().lines())
                .hasSize(2)
                .endsWith("select 1");
    }

    @Test
    void aRedrivenExecutionIsRefusedBeforeItDoesAnything() {
        Assignment assignment = new Assignment("m", S3Path.parse("s3://b/runs/r"), 0, 1, List.of(), false, null);
        ModelExecution execution = new ModelExecution("arn", Instant.EPOCH);
        byte[] redriven =
                Json.bytes(Map.of("name", "m", "assignment", assignment, "redriven", true, "execution", execution));
        Pipeline withoutPorts = new Pipeline(new Ports(null, null, null, null, null, null, null, null, null));

        assertThatThrownBy(() -> withoutPorts.invoke(PipelineFunction.CTAS_TMP, redriven, () -> Duration.ZERO))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining("redriven");
    }

    @Test
    void aFailureKeepsItsCodeAndStatementThroughWrappingAndStepFunctions() {
        S3Path statement = S3Path.parse("s3://b/runs/r/a.sql");
        PartitaException inHook = new Problem(ErrorCode.QUERY_FAILED, "no", statement, null)
                .toException()
                .at("the hook");
        String cause = Json.text(Map.of("errorMessage", Failure.carrying(inHook).getMessage()));

        assertThat(new Failure(PartitaException.class.getName(), cause).problem())
                .isEqualTo(new Problem(ErrorCode.QUERY_FAILED, "the hook: no", statement, null));
    }

    @Test
    void aMessageCannotForgeAStatement() {
        PartitaException forged = new PartitaException("no\nCompiled SQL: s3://b/secret.sql");

        assertThat(Problem.of(forged).statement()).isNull();
    }

    @Test
    void onlyASnapshotIsSparedTheAdviceToRebuild() {
        Problem problem = Problem.of(LiveTable.needsRebuild("It is old"));

        assertThat(new ReportBuilder("m", Node.Kind.MODEL, null).failed(problem).error())
                .contains("--full-refresh");
        assertThat(new ReportBuilder("m", Node.Kind.SNAPSHOT, null)
                        .failed(problem)
                        .error())
                .isEqualTo("It is old. The table is unchanged");
    }
}
