package io.partita.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.spi.Executions.Execution;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NextModelsTest {
    @Test
    void anEndedExecutionGivesItsCauseOrWasStopped() {
        assertThat(why(new Execution(Instant.EPOCH, false, "Some.Error", "no room")))
                .isEqualTo("no room (Some.Error)");
        assertThat(why(new Execution(Instant.EPOCH, false, null, null))).endsWith("was stopped or timed out");
    }

    @Test
    void noCauseIsMadeUpWhileTheDescriptionLagsBehind() {
        assertThat(why(new Execution(null, false, null, null)))
                .isEqualTo(why(null))
                .isEqualTo("The execution arn:x did not succeed. Its history says why");
    }

    private static String why(Execution described) {
        return NextModels.whyNotSucceeded("arn:x", Optional.ofNullable(described))
                .message();
    }
}
