package io.partita.spi;

import java.time.Duration;
import java.time.Instant;

/** Time, and the chance that spreads retries over it. */
public interface Clock {
    Instant now();

    void sleep(Duration pause);

    /** Both ends are included. */
    int randomBetween(int least, int most);
}
