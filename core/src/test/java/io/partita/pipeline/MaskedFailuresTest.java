package io.partita.pipeline;

import static com.google.common.base.Throwables.getStackTraceAsString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.partita.artifact.Secrets;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.problem.Problem;
import io.partita.spi.PassingFailure;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaskedFailuresTest {
    private static Throwable thrownFor(RuntimeException failure) {
        return catchThrowable(() -> MaskedFailures.of(() -> new Secrets(List.of("hushhush")), () -> {
            throw failure;
        }));
    }

    @Test
    void aLastingFailureKeepsItsCodeAndItsStatement() {
        S3Path statement = new S3Path("hushhush", "runs/a.sql");

        Throwable thrown = thrownFor(new Problem(ErrorCode.QUERY_FAILED, "at hushhush", statement, null).toException());

        assertThat(Problem.of((PartitaException) thrown))
                .isEqualTo(new Problem(ErrorCode.QUERY_FAILED, "at *****", statement, null));
    }

    @Test
    void anyOtherIsReplacedOnlyIfItOrItsCauseQuotesASecret() {
        RuntimeException plain = new IllegalStateException("nothing to hide");

        Throwable thrown = thrownFor(new IllegalStateException("failed", new RuntimeException("hushhush")));

        assertThat(thrown).isInstanceOf(PassingFailure.class).hasMessage("java.lang.IllegalStateException: failed");
        assertThat(getStackTraceAsString(thrown)).doesNotContain("hushhush");
        assertThat(thrownFor(plain)).isSameAs(plain);
    }
}
