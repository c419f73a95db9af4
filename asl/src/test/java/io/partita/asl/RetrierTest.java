package io.partita.asl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetrierTest {
    private final Random random = new Random(1);

    @Test
    void backsOffUpToTheLongestDelay() {
        Retrier retrier = new Retrier(List.of("X"), 2, 9, 3, 20, false);

        assertThat(IntStream.range(0, 4).mapToObj(retries -> retrier.delaySeconds(retries, random)))
                .containsExactly(2.0, 6.0, 18.0, 20.0);
    }

    @Test
    void fullJitterSpreadsTheDelayDownToNothing() {
        Retrier retrier = new Retrier(List.of("X"), 10, 9, 2, 100, true);

        assertThat(IntStream.range(0, 100).mapToObj(_ -> retrier.delaySeconds(1, random)))
                .allMatch(delay -> delay >= 0 && delay < 20)
                .anyMatch(delay -> delay < 2)
                .anyMatch(delay -> delay > 18);
    }
}
