package io.partita.destination.bigquery;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.replay.Suspended;
import io.partita.replay.WorkingFile;
import io.partita.spi.BigQuery;
import io.partita.spi.BigQuery.Job;
import io.partita.spi.BigQuery.JobId;
import io.partita.spi.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a shipment's jobs to their end, each once however often it is asked. A job's id derives from the run, its
 * purpose and its attempt. The next attempt starts only after BigQuery has reported that the last one failed.
 *
 * @param progress gives, for a name, the file that counts the jobs that need no further look
 */
public record ShipmentJobs(BigQuery bigQuery, Clock clock, Function<String, WorkingFile<Integer>> progress) {
    private static final int AT_ONCE = 8;
    private static final int LONGEST_PAUSE_POWER = 6;
    private static final Set<String> PASSING =
            Set.of("backendError", "internalError", "jobBackendError", "jobInternalError", "rateLimitExceeded");

    /** What to do after starting one of several jobs. */
    enum Pace {
        GO_ON,
        /** An upload may need all of an invocation's time. */
        NEW_INVOCATION
    }

    private enum Stage {
        STARTED,
        UNDER_WAY,
        DONE
    }

    boolean hasBegun(Shipment shipment, String purpose) {
        return bigQuery.findJob(id(shipment, purpose, 0, 1)).isPresent();
    }

    /** Throws {@link Suspended} until it is done. */
    void complete(Shipment shipment, String purpose, Consumer<JobId> start) {
        if (advance(shipment, purpose, 0, start) != Stage.DONE) {
            throw new Suspended();
        }
    }

    /** Throws {@link Suspended} while some are under way. False if the step is to be called again for the rest. */
    boolean complete(Shipment shipment, String purpose, List<Consumer<JobId>> starts, Pace pace) {
        WorkingFile<Integer> done = progress.apply(purpose + "-" + shipment.run());
        int first = starts.size() > AT_ONCE ? done.find().orElse(0) : 0;
        int end = Math.min(first + AT_ONCE, starts.size());
        boolean waits = false;
        PartitaException failure = null;
        for (int index = first; index < end; index++) {
            try {
                Stage stage = advance(shipment, purpose, index, starts.get(index));
                if (stage == Stage.STARTED && pace == Pace.NEW_INVOCATION && starts.size() > 1) {
                    return false;
                }
                waits |= stage != Stage.DONE;
            } catch (PartitaException failed) {
                if (failed.code() != ErrorCode.TABLE_STATE) {
                    throw failed;
                }
                failure = failure == null ? failed : failure;
            }
        }
        // A job that outlived its failed run could overwrite the next run's rows.
        if (waits) {
            throw new Suspended();
        }
        if (failure != null) {
            throw failure;
        }
        if (end < starts.size()) {
            done.put(end);
        }
        return end == starts.size();
    }

    private Stage advance(Shipment shipment, String purpose, int index, Consumer<JobId> start) {
        Instant notBefore = Instant.MIN;
        for (int attempt = 1; ; attempt++) {
            JobId id = id(shipment, purpose, index, attempt);
            Job job = bigQuery.findJob(id).orElse(null);
            if (job == null && clock.now().isBefore(notBefore)) {
                return Stage.UNDER_WAY;
            }
            if (job == null) {
                start.accept(id);
                return Stage.STARTED;
            }
            if (!(job.endedAt() instanceof Instant end)) {
                requireInTime(shipment, id, job);
                return Stage.UNDER_WAY;
            }
            if (!(job.reason() instanceof String reason)) {
                return Stage.DONE;
            }
            if (!PASSING.contains(reason) || attempt > shipment.terms().retries()) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "BigQuery's job %s failed (%s): %s".formatted(id.id(), reason, job.message()));
            }
            notBefore = end.plusSeconds(1L << Math.min(attempt - 1, LONGEST_PAUSE_POWER));
        }
    }

    private void requireInTime(Shipment shipment, JobId id, Job job) {
        if (clock.now().isAfter(job.createdAt().plus(shipment.terms().longestJob()))) {
            throw new PartitaException(
                    ErrorCode.SERVICE_FAILED,
                    "BigQuery's job %s has not ended within %d seconds (job_status_max_polling_time). Run again when it has"
                            .formatted(id.id(), shipment.terms().longestJob().toSeconds()));
        }
    }

    private static JobId id(Shipment shipment, String purpose, int index, int attempt) {
        return new JobId(
                shipment.terms().project(),
                shipment.terms().location(),
                "partita_" + shipment.run() + "_" + purpose + (index + 1) + "_try" + attempt);
    }
}
