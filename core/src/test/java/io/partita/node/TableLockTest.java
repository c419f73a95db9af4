package io.partita.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.spi.Executions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TableLockTest {
    private static final Instant END = Instant.parse("2026-01-01T00:00:00Z");
    private static final Duration TAKEOVER = Duration.ofSeconds(130);

    @Test
    void aRunningHolderKeepsItsLockHoweverLongItRuns() {
        assertThat(TableLock.isAbandoned(
                        Optional.of(new Executions.Execution(null, false, null, null)),
                        Instant.EPOCH,
                        TAKEOVER,
                        Instant.MAX))
                .isFalse();
    }

    @Test
    void aStoppedHolderKeepsItUntilItsLambdasMustHaveEnded() {
        Optional<Executions.Execution> stopped = Optional.of(new Executions.Execution(END, false, null, null));

        assertThat(TableLock.isAbandoned(stopped, Instant.EPOCH, TAKEOVER, END.plusSeconds(129)))
                .isFalse();
        assertThat(TableLock.isAbandoned(stopped, Instant.EPOCH, TAKEOVER, END.plusSeconds(130)))
                .isTrue();
    }

    @Test
    void aHolderThatStepFunctionsDoesNotKnowKeepsItOnlyWhileItsLastWriteIsRecent() {
        assertThat(TableLock.isAbandoned(Optional.empty(), END, TAKEOVER, END.plusSeconds(129)))
                .isFalse();
        assertThat(TableLock.isAbandoned(Optional.empty(), END, TAKEOVER, END.plusSeconds(130)))
                .isTrue();
    }
}
