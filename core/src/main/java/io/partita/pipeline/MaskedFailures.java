package io.partita.pipeline;

import static com.google.common.base.Throwables.getStackTraceAsString;

import io.partita.artifact.Secrets;
import io.partita.base.PartitaException;
import io.partita.problem.Problem;
import io.partita.replay.Suspended;
import io.partita.spi.PassingFailure;
import java.util.function.Supplier;

/** Keeps secrets out of what a function throws, which goes into its log and into the execution's history. */
final class MaskedFailures {
    private MaskedFailures() {}

    /** Does some work. A failure that quotes a secret is replaced with one that is retried just as it would be. */
    static <T> T of(Supplier<Secrets> secrets, Supplier<T> work) {
        try {
            return work.get();
        } catch (Signal | Suspended noFault) {
            throw noFault;
        } catch (PartitaException lasting) {
            throw secrets.get().mask(Problem.of(lasting), Problem.class).toException();
        } catch (RuntimeException failure) {
            String trace = getStackTraceAsString(failure);
            if (secrets.get().mask(trace).equals(trace)) {
                throw failure;
            }
            PassingFailure masked = new PassingFailure(secrets.get().mask(failure.toString()));
            masked.setStackTrace(failure.getStackTrace());
            throw masked;
        }
    }
}
