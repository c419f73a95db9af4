package io.partita.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.PastRun;
import io.partita.base.S3Path;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For each way of changing a table: lets a run go wrong at one of its mutating calls or states, runs it again if it
 * failed, and expects the table of an undisturbed run. A seeded sample runs by default, and {@code -Dsweep=all} tries
 * every point.
 */
class CrashSweepTest extends ShopTest {
    private static final boolean WHOLE = "all".equals(System.getProperty("sweep"));
    private static final int SAMPLE_SIZE = 3;
    private static final List<Way> SAMPLED_WAYS = List.of(
            Way.APPEND_TO_PARTITIONS,
            Way.OVERWRITE_AND_EXPIRE,
            Way.REBUILD_PARTITIONS,
            Way.ROLL_BACK,
            Way.LOAD_AND_APPEND,
            Way.ICEBERG_OVERWRITE,
            Way.ICEBERG_MERGE_IN_BATCHES);

    /** Each run adds to the table and its journal, which makes the next one slower. */
    private static final int MISHAPS_PER_TABLE = 15;

    private Way way;
    private WatchfulReader reader;
    private volatile ExpectedTable expected;
    private ExpectedTable previous;
    private int generation;
    private List<Mishap> mishaps;

    static Stream<Way> ways() {
        String only = System.getProperty("ways", ".*");
        return Share.of((WHOLE ? Stream.of(Way.values()) : SAMPLED_WAYS.stream())
                .filter(way -> way.name().matches(only))
                .toList());
    }

    @ParameterizedTest
    @MethodSource("ways")
    void noMishapLosesOrDoublesARowOrShowsAReaderAGap(Way each, @TempDir Path folder) {
        way = each;
        for (int first = 0; mishaps == null || first < mishaps.size(); first += MISHAPS_PER_TABLE) {
            shop = new Shop(folder.resolve("from" + first));
            sweepOneTable(first);
        }

        System.out.printf(Locale.ROOT, "%s: %d mishaps struck%n", way, mishaps.size());
    }

    private void sweepOneTable(int first) {
        expected = ExpectedTable.EMPTY;
        generation = 0;
        reader = new WatchfulReader(shop);
        TestStack.watchingCalls(reader, () -> {
            shop.succeeds(nextRun());
            if (way == Way.LOAD_AND_BACK_UP) {
                // The first backup is created, and later ones are changed, which takes other calls.
                shop.succeeds(nextRun());
            }
            if (mishaps == null) {
                mishaps = chooseMishaps();
            }
            mishaps.stream().skip(first).limit(MISHAPS_PER_TABLE).forEach(this::suffer);
            return shop.succeeds(nextRun());
        });

        assertThat(reader.gaps()).isEmpty();
        assertThat(dataFiles()).as("no orphan stays").isSubsetOf(reader.everLive());
        // Undoing a Hive append deletes its files at once, which the guarantees name as an exception.
        if (way != Way.OVERWRITE_AND_EXPIRE
                && !(way.appendsToHive() && !abortedRuns().isEmpty())) {
            assertThat(shop.files()).as("no file goes from under a reader").containsAll(reader.everLive());
        }
    }

    private void suffer(Mishap mishap) {
        String[] command = nextCommand();
        Mishap.Result result = mishap.during(() -> shop.partita(command), this::letRivalCommit);
        assertThat(result.struck()).as("%s strikes", mishap).isTrue();
        if (result.ended().status() != 0) {
            assertThat(mishap.kind())
                    .as("%s is healed by a retry: %s", mishap, result.ended())
                    .isNotEqualTo(Mishap.Kind.LOST_REPLY);
            // Each position is tried both with and without a commit before the rerun.
            if (way.hasRival() && (mishap.position() % 2 == 0) == (mishap.kind() == Mishap.Kind.OUTAGE_AFTER)) {
                letRivalCommit();
            }
            shop.succeeds(command);
        }
        assertThat(rows()).as("after %s", mishap).isEqualTo(expected.lines());
        if (way == Way.LOAD_AND_BACK_UP) {
            assertThat(shop.sql("select k, v from old order by k, v"))
                    .as("the backup after %s", mishap)
                    .isEqualTo(previous.lines());
        }
        if (!TestStack.stagingTables().isEmpty() || result.ended().out().contains("could not be removed")) {
            // The next run has more to clear up, which would shift the positions of its calls.
            shop.succeeds(nextRun());
        }
    }

    private void letRivalCommit() {
        shop.sql("insert into m (k, v) values (%s, %s)".formatted(WatchfulReader.RIVALS_KEY, generation));
        expected = expected.append(List.of(WatchfulReader.RIVALS_KEY), generation);
    }

    /** Leaves out backups, Iceberg's metadata, and the files of an aborted Iceberg run, which are VACUUM's to remove. */
    private List<S3Path> dataFiles() {
        S3Path backups = shop.dataDir.resolve(shop.database).resolve("old");
        List<String> aborted = way.hasRival() ? abortedRuns() : List.of();
        return shop.files().stream()
                .filter(file -> !backups.contains(file) && !file.key().contains("/metadata/"))
                .filter(file -> aborted.stream().noneMatch(file.key()::contains))
                .toList();
    }

    private List<String> abortedRuns() {
        return shop.succeeds("history", "m", "--vars", "{n: 0}").node("m").history().stream()
                .filter(run -> run.state().equals("aborted"))
                .map(PastRun::run)
                .toList();
    }

    /** Counts the calls and states of an undisturbed run. */
    private List<Mishap> chooseMishaps() {
        String[] command = nextCommand();
        AtomicInteger calls = new AtomicInteger();
        AtomicInteger states = new AtomicInteger();
        TestStack.watchingCalls(
                (call, _) -> calls.addAndGet(call.mutating() && TestStack.isFromAFunction(call) ? 1 : 0),
                () -> TestStack.watchingStates(
                        Mishap.onEachNewState((number, _) -> states.set(number + 1)), () -> shop.succeeds(command)));
        List<Mishap> all = new ArrayList<>();
        for (Mishap.Kind kind : Mishap.Kind.values()) {
            if (kind != Mishap.Kind.RIVAL || way.hasRival()) {
                IntStream.range(0, kind == Mishap.Kind.STOP ? states.get() : calls.get())
                        .forEach(position -> all.add(new Mishap(kind, position)));
            }
        }
        if (WHOLE) {
            return all;
        }
        Collections.shuffle(all, new Random(way.name().hashCode()));
        return all.subList(0, SAMPLE_SIZE);
    }

    private String[] nextCommand() {
        while (way.replacesTheEntry() && (generation % 2 == 0) != (way == Way.PARTITION_THE_TABLE)) {
            shop.succeeds(nextRun());
        }
        if (!way.rollsBack()) {
            return nextRun();
        }
        ExpectedTable before = expected;
        shop.succeeds(nextRun());
        becomes(before);
        return new String[] {"rollback", "m", "--vars", "{n: 0}"};
    }

    /** Writes the next generation's model. It overlaps two partitions of the table, and adds one. */
    private String[] nextRun() {
        List<Integer> keys = List.of(0, 1, ++generation + 1);
        if (way.loads()) {
            writeLoad(keys);
        } else {
            shop.model(way.config, ExpectedTable.select(keys, generation));
        }
        becomes(way.after(expected, keys, generation));
        return Shop.runArguments(generation);
    }

    private void writeLoad(List<Integer> keys) {
        keys.forEach(k -> TestStack.STORE.write(
                shop.root.resolve("in/%s/%s.csv".formatted(generation, k)),
                "k,v\n%s,%s\n".formatted(k, generation).getBytes(UTF_8)));
        shop.write("loads/m.yml.liquid", """
                in: {type: s3, bucket: %s, path_prefix: "%s/in/{{ env.n }}/"}
                out: {type: athena, table: m, %s, range_partitioning: {field: k, range: {start: 0, end: 9999, interval: 1}}}
                """.formatted(TestStack.BUCKET, shop.database, way.config));
    }

    private void becomes(ExpectedTable next) {
        reader.expect(expected, next);
        previous = expected;
        expected = next;
    }
}
