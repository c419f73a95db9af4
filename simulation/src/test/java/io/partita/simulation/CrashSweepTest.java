package io.partita.simulation;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Lists;
import io.partita.sweep.BigQuerySweep;
import io.partita.sweep.CrashSweep;
import io.partita.sweep.Mishap;
import io.partita.sweep.Mishap.Kind;
import io.partita.sweep.Way;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every mishap at every point, for every way of changing a table. {@code -Dways='ICEBERG.*'} narrows the ways. */
class CrashSweepTest {
    /** Each run adds to the table and its journal, which makes the next one slower. */
    private static final int MISHAPS_PER_TABLE = 9;

    /** A run goes on from these as if nothing had happened, so one run can meet them at all their positions. */
    private static final Set<Kind> HARMLESS = Set.of(Kind.REPEATED_CALL, Kind.QUERY_IS_SLOW);

    /** Projected tables, Hive snapshots and tagged tables are staged and journalled like other Hive tables. These find what is their own. */
    private static final Set<Kind> OF_A_PUBLISH = Set.of(Kind.OUTAGE_BEFORE, Kind.ITEM_ERROR);

    /** Fencing does not depend on the way. Between them, these pass through every step that the others do. */
    private static final Set<Way> OVERLAPPED = Set.of(
            Way.APPEND_IN_BATCHES,
            Way.OVERWRITE_AND_EXPIRE,
            Way.LOAD_AND_BACK_UP,
            Way.POST_HOOK_INSERTS,
            Way.ROLL_BACK,
            Way.ICEBERG_APPEND);

    /** A run is planned in one of these manners, whatever it then does to its table. */
    private static final Set<Way> PLANNED_DIFFERENTLY = Set.of(
            Way.APPEND_BESIDE_A_RIVAL, Way.LOAD_AND_APPEND, Way.MICROBATCH_PERIOD, Way.REUSE_PARTITIONS, Way.ROLL_BACK);

    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> noMishapLosesOrDoublesARowOrShowsAReaderAGap() {
        return Stream.of(Way.values()).filter(way -> isChosen(way.name())).flatMap(CrashSweepTest::sweep);
    }

    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> noMishapLosesOrDoublesARowInBigQuery() {
        return Stream.of(BigQuerySweep.Mode.values())
                .filter(mode -> isChosen("BIGQUERY_" + mode))
                .flatMap(CrashSweepTest::sweep);
    }

    private static boolean isChosen(String way) {
        return way.matches(System.getProperty("ways", ".*"));
    }

    private static Stream<DynamicTest> sweep(BigQuerySweep.Mode mode) {
        Supplier<BigQuerySweep> fresh = () -> {
            Simulation bed = new Simulation();
            return new BigQuerySweep(mode, bed, bed.aws.bigQuery);
        };
        return Stream.concat(
                Stream.of(
                        dynamicTest(mode + " lost replies", () -> fresh.get().loseEveryReply()),
                        dynamicTest(mode + " failed jobs", () -> fresh.get().failEveryJob())),
                inGroups(
                        "BIGQUERY_" + mode,
                        fresh.get().mishaps(),
                        some -> fresh.get().suffer(some)));
    }

    private static Stream<DynamicTest> sweep(Way way) {
        boolean differsInItsPublish = way.isProjected() || way == Way.SNAPSHOT_IN_HIVE || way == Way.TAG_A_NEW_COLUMN;
        CrashSweep survey = new CrashSweep(way, new Simulation());
        List<Mishap> all = PLANNED_DIFFERENTLY.contains(way) ? survey.allMishaps() : survey.mishapsOnceTheModelRuns();
        List<Mishap> mishaps = all.stream()
                .filter(mishap -> mishap.kind() != Kind.LOST_REPLY)
                .filter(mishap -> !differsInItsPublish || OF_A_PUBLISH.contains(mishap.kind()))
                .filter(mishap -> mishap.kind() != Kind.OVERLAP || OVERLAPPED.contains(way))
                .map(mishap -> HARMLESS.contains(mishap.kind()) ? new Mishap(mishap.kind(), Mishap.EVERYWHERE) : mishap)
                .distinct()
                .toList();
        return Stream.concat(
                Stream.of(dynamicTest(way + " lost replies", () -> watched(way, CrashSweep::loseEveryReply))),
                inGroups(way.name(), mishaps, some -> watched(way, sweep -> sweep.suffer(some))));
    }

    private static Stream<DynamicTest> inGroups(String way, List<Mishap> mishaps, Consumer<List<Mishap>> onANewTable) {
        System.out.printf(Locale.ROOT, "%s: %d mishaps, and every lost reply%n", way, mishaps.size());
        return Lists.partition(mishaps, MISHAPS_PER_TABLE).stream()
                .map(some -> dynamicTest(way + " " + some, () -> onANewTable.accept(some)));
    }

    private static void watched(Way way, Consumer<CrashSweep> mishaps) {
        Simulation bed = new Simulation();
        Onlooker.over(bed, () -> {
            mishaps.accept(new CrashSweep(way, bed));
            return bed;
        });
    }
}
