package io.partita.aws;

import com.google.common.util.concurrent.Uninterruptibles;
import io.partita.spi.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/** The real time. */
public final class SystemClock implements Clock {
    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public void sleep(Duration pause) {
        Uninterruptibles.sleepUninterruptibly(pause);
    }

    @Override
    public int randomBetween(int least, int most) {
        return ThreadLocalRandom.current().nextInt(least, most + 1);
    }
}
