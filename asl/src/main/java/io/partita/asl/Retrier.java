package io.partita.asl;

import java.util.List;
import java.util.random.RandomGenerator;

/** One entry of a state's {@code Retry}. */
record Retrier(
        List<String> errors,
        int intervalSeconds,
        int maxAttempts,
        double backoffRate,
        int maxDelaySeconds,
        boolean jitter) {
    /** The pause before the next retry, when this entry has made so many already. */
    double delaySeconds(int retries, RandomGenerator random) {
        double delay = Math.min(maxDelaySeconds, intervalSeconds * Math.pow(backoffRate, retries));
        return jitter ? random.nextDouble(delay) : delay;
    }
}
