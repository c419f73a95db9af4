package io.partita.local.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.asl.History;
import io.partita.base.PartitaException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    private final Archive archive = new Archive(new HashMap<>(), 2500);

    private static Description stored(int formatVersion, String arn, Instant stopped) {
        return new Description(formatVersion, arn, "machine", arn, "{}", stopped, stopped, Outcome.TIMED_OUT);
    }

    @Test
    void dropsTheOldestHistoriesWhenTheyGrowTooLarge() {
        Stream.of("one", "two", "three").forEach(arn -> archive.keep(arn, new History("0".repeat(1000), "role")));

        assertThat(Stream.of("one", "two", "three")
                        .filter(arn -> archive.history(arn).isPresent()))
                .containsExactly("two", "three");
    }

    @Test
    void forgetsExecutionsAfterNinetyDays() {
        archive.save(stored(1, "old", Instant.now().minus(Duration.ofDays(91))));
        archive.save(stored(1, "young", Instant.now().minus(Duration.ofDays(89))));

        archive.reopen();

        assertThat(archive.all()).map(Description::arn).containsExactly("young");
    }

    @Test
    void refusesANewerFormat() {
        archive.save(stored(Description.FORMAT_VERSION + 1, "new", Instant.now()));

        assertThatThrownBy(archive::reopen).isInstanceOf(PartitaException.class).hasMessageContaining("newer Partita");
    }
}
