package io.partita.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.PipelineMachine;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepTest {
    @Test
    void aUsersErrorIsUnwrappedFromLambdaAndAChildExecution() {
        String lambda = Json.text(Map.of("errorMessage", "no such column"));
        String child =
                Json.text(Map.of("Status", "FAILED", "Error", PartitaException.class.getName(), "Cause", lambda));

        assertThat(new Failure("States.TaskFailed", child).message()).isEqualTo("no such column");
    }

    @Test
    void anyOtherErrorKeepsItsName() {
        assertThat(new Failure("Sandbox.Timedout", "Task timed out").message())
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
        Step redriven = Json.read("{\"name\": \"m\", \"redriven\": true}", Step.class);

        assertThatThrownBy(() -> StepContext.execute(_ -> Outcome.DONE, null, redriven, () -> Duration.ZERO))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining("redriven");
    }

    @Test
    void theStateMachinesNameOnlyOutcomesThatExist() {
        List<String> named = Pattern.compile("outcome = '(\\w+)'")
                .matcher(PipelineMachine.MODEL.definition())
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(named)
                .isNotEmpty()
                .isSubsetOf(Stream.of(Outcome.values()).map(Outcome::name).toList());
    }
}
