package io.partita.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.compile.Period;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class JournalTest {
    private static Entry published(String run, Action action, String key, boolean repeatable, Standing standing) {
        Entry.Opening opening =
                new Entry.Opening(run, action, key, Instant.EPOCH, List.of(), List.of(), OnRerun.of(repeatable, false));
        return Entry.staging(opening, new Claim(run, run))
                .in(State.PUBLISHED, Instant.EPOCH)
                .with(standing);
    }

    private static Journal of(Entry... entries) {
        return new Journal(Journal.FORMAT_VERSION, null, List.of(entries));
    }

    @Test
    void aKeyCountsOnlyIfItsRunFinishedAndTheTableWasNotCreatedAnew() {
        Entry keyed = published("1", Action.APPEND, "a", false, Standing.FINISHED);

        assertThat(of(keyed, published("2", Action.REBUILD, null, true, Standing.FINAL))
                        .publisherOf("a"))
                .contains(keyed);
        assertThat(of(keyed, published("2", Action.CREATE, null, true, Standing.FINAL))
                        .publisherOf("a"))
                .isEmpty();
        assertThat(of(keyed.with(Standing.UNFINISHED)).publisherOf("a")).isEmpty();
    }

    @Test
    void allThatLiesOnAProvisionalEntryIsUnsettled() {
        Journal journal = of(
                published("1", Action.APPEND, null, false, Standing.FINAL),
                published("2", Action.OVERWRITE, null, true, Standing.UNFINISHED),
                published("3", Action.HOOK, null, false, Standing.FINISHED),
                published("4", Action.OVERWRITE, null, true, Standing.FINISHED));

        assertThat(journal.unsettled()).extracting(Entry::run).containsExactly("3", "4");
    }

    @Test
    void aCommandLineIsGoneOnlyAfterALongSilenceThatBeganBeforeTheNextRun() {
        Instant nextRun = Instant.parse("2026-01-01T00:00:00Z");

        assertThat(Receipt.fateOf(nextRun.plusSeconds(1), nextRun, nextRun.plusSeconds(600)))
                .isEqualTo(Receipt.Fate.PRESENT);
        assertThat(Receipt.fateOf(nextRun.minusSeconds(1), nextRun, nextRun.plusSeconds(5)))
                .isEqualTo(Receipt.Fate.SILENT);
        assertThat(Receipt.fateOf(nextRun.minusSeconds(1), nextRun, nextRun.plusSeconds(30)))
                .isEqualTo(Receipt.Fate.GONE);
    }

    @Test
    void aBuiltPeriodLeavesWhatLiesOnEitherSideOfIt() {
        IntFunction<Instant> at = Instant::ofEpochSecond;
        UnbuiltPeriods.Debt debt = new UnbuiltPeriods.Debt("r", at.apply(1), at.apply(5));

        assertThat(debt.less(new Period(at.apply(2), at.apply(3))))
                .containsExactly(
                        new UnbuiltPeriods.Debt("r", at.apply(1), at.apply(2)),
                        new UnbuiltPeriods.Debt("r", at.apply(3), at.apply(5)));
        assertThat(debt.less(new Period(at.apply(7), at.apply(8)))).containsExactly(debt);
        assertThat(debt.less(new Period(at.apply(0), at.apply(5)))).isEmpty();
    }
}
