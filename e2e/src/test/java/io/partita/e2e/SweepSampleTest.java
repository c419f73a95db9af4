package io.partita.e2e;

import io.partita.sweep.CrashSweep;
import io.partita.sweep.History;
import io.partita.sweep.History.Option;
import io.partita.sweep.Mishap;
import io.partita.sweep.Mishap.Kind;
import io.partita.sweep.Way;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The whole crash sweep and the random histories run on fakes, in the module {@code simulation}. This sample has every
 * kind of mishap, and shows that the same checks hold with the SDK, Trino and the command line.
 */
class SweepSampleTest extends ShopTest {
    @ParameterizedTest
    @CsvSource({
        "APPEND_BESIDE_A_RIVAL, OUTAGE_AFTER ITEM_ERROR REPEATED_CALL STOP QUERY_FAILS",
        "ICEBERG_APPEND, RIVAL LOST_REPLY"
    })
    void aMishapLateInARunLosesAndDoublesNoRow(Way way, String kinds) {
        CrashSweep sweep = new CrashSweep(way, new LocalTestbed(shop));
        List<Mishap> all = sweep.allMishaps();

        sweep.suffer(Stream.of(kinds.split(" ", -1))
                .map(kind -> all.stream()
                        .filter(mishap -> mishap.kind().name().equals(kind))
                        .toList())
                .map(ofKind -> ofKind.get(ofKind.size() * 2 / 3))
                .toList());
    }

    @Test
    void aHiveTableEqualsItsModel() {
        List<History.Try> outage = List.of(new History.Try(new Mishap(Kind.OUTAGE_BEFORE, 20), false));

        History.playOnHive(
                new LocalTestbed(shop),
                List.of(
                        new History.Run(List.of(0, 1), Set.of(), List.of()),
                        new History.Run(List.of(1, 2), Set.of(Option.APPEND, Option.HOOKS), outage),
                        new History.Backfill(List.of(2, 3), List.of()),
                        new History.Rollback(List.of())));
    }
}
