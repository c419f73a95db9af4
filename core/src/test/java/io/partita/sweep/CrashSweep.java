package io.partita.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.partita.api.Command;
import io.partita.api.PastRun;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.S3Path;
import io.partita.sweep.Mishap.Kind;
import io.partita.sweep.Testbed.Suffered;
import io.partita.task.ModelExecution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Changes one table in one way, again and again. Each run goes wrong at one of its calls or states, is run again if it
 * failed, and must leave the table of an undisturbed run.
 */
public final class CrashSweep {
    /** Another writer's v, to which the run's generation is added. */
    private static final int RIVALS_VALUE = 1000;

    /** The old files of a projected partition, and those that a hook has begun to gather. They go when they expire. */
    private static final Pattern RETAINED_COPY =
            Pattern.compile("/replaced/|" + ModelExecution.RUN_NAME + "_\\p{XDigit}{8}/");

    private final Way way;
    private final Testbed bed;
    private final WatchfulReader reader;

    /** What a failed run has appended to a Hive table. Undoing it deletes these, and no others, from under a reader. */
    private final Set<S3Path> unreported = new HashSet<>();

    private final Set<S3Path> rivals = new HashSet<>();

    /** What the table holds before the current run, and after each of its changes. */
    private List<ExpectedTable> states = List.of();

    private volatile ExpectedTable expected = ExpectedTable.EMPTY;
    private int generation;

    /** Builds the table. */
    public CrashSweep(Way way, Testbed bed) {
        this.way = way;
        this.bed = bed;
        this.reader = new WatchfulReader(bed, way.isProjected());
        IntStream.range(0, way.runsUntilSteady()).forEach(_ -> succeeds(nextRun()));
    }

    /** Every mishap that can befall a run, as counted in an undisturbed one. */
    public List<Mishap> allMishaps() {
        return undisturbedCourse().mishaps(way.hasRival());
    }

    /** Less those that end a run while it is still being planned. */
    public List<Mishap> mishapsOnceTheModelRuns() {
        Course course = undisturbedCourse();
        return course.mishaps(way.hasRival()).stream()
                .filter(mishap -> !course.precedesTheModel(mishap))
                .toList();
    }

    private Course undisturbedCourse() {
        RunRequest command = nextCommand();
        Course course = new Course();
        Testbed.Ended undisturbed = bed.watching(course, () -> succeeds(command));
        if (way.reuses()) {
            assertThat(undisturbed.report().models().getFirst().message()).startsWith("overwrite");
        }
        return course;
    }

    /** Loses the reply to each function's first call in one run, to its second in the next, and so on to the last. */
    public void loseEveryReply() {
        // A run that copies the table's files makes more calls each time, and so would never come to its last.
        long calls = allMishaps().stream()
                .filter(mishap -> mishap.kind() == Kind.LOST_REPLY)
                .count();
        int position = 0;
        while (position < calls && strikes(new Mishap(Kind.LOST_REPLIES, position))) {
            position++;
        }
        assertThat(position).as("the most calls of one function").isGreaterThan(2);
        suffer(List.of());
    }

    /** Goes through some mishaps, and then checks that one more run clears up after them all. */
    public void suffer(List<Mishap> mishaps) {
        mishaps.forEach(mishap ->
                assertThat(strikes(mishap)).as("%s, %s strikes", way, mishap).isTrue());
        succeeds(nextRun());
        assertThat(bed.rows()).as("%s, one run after %s", way, mishaps).isEqualTo(expected.lines());
        assertThat(bed.stagingTables())
                .as("%s: no staging table stays after %s", way, mishaps)
                .isEmpty();
        checkReader();
        checkOrphans("%s, after %s".formatted(way, mishaps));
    }

    /**
     * A publish that was undone keeps its files like any retired ones, as it cannot tell which of them a reader has
     * met. On Hive they must go when the retention is over, and on Iceberg they are VACUUM's to remove.
     */
    private void checkOrphans(String when) {
        Set<S3Path> neverLive = Set.copyOf(Sets.difference(dataFiles(), reader.everLive()));
        if (neverLive.isEmpty()) {
            return;
        }
        List<String> aborted =
                bed.succeeds(Testbed.request(Command.HISTORY, 0)).report().models().getFirst().history().stream()
                        .filter(run -> run.state().equals("aborted"))
                        .map(PastRun::run)
                        .toList();
        assertThat(neverLive)
                .as("%s: the orphans", when)
                .filteredOn(file -> aborted.stream().noneMatch(file.key()::contains))
                .filteredOn(file -> !RETAINED_COPY.matcher(file.key()).find())
                .isEmpty();
        if (!way.isIceberg() && bed.letPass(Duration.ofHours(25))) {
            succeeds(nextRun());
            assertThat(bed.files())
                    .as("%s: the files past their retention", when)
                    .doesNotContainAnyElementsOf(neverLive);
        }
    }

    private boolean strikes(Mishap mishap) {
        try {
            return suffer(mishap);
        } catch (AssertionError failure) {
            throw new AssertionError("%s, %s: %s".formatted(way, mishap, failure.getMessage()), failure);
        }
    }

    private boolean suffer(Mishap mishap) {
        RunRequest command = nextCommand();
        Set<S3Path> liveBefore = reader.everLive();
        Suffered result =
                watched(() -> mishap.kind() == Kind.RIVAL ? overtaken(command, mishap) : bed.run(command, mishap));
        if (!result.ended().succeeded()) {
            assertThat(mayFailARun(mishap.kind()))
                    .as("a retry heals it: %s", result.ended())
                    .isTrue();
            if (mishap.kind() == Kind.STOP) {
                assertThat(bed.rows()).as("the rows after the recovery").isIn(settledStates());
            }
            Sets.difference(reader.everLive(), liveBefore).stream()
                    .filter(file -> way.appends(file) && !rivals.contains(file))
                    .forEach(unreported::add);
            // Each outage is tried both with and without another writer before the rerun.
            if (way.hasRival()
                    && (mishap.kind() == Kind.OUTAGE_AFTER
                            || (mishap.kind() != Kind.OUTAGE_BEFORE && mishap.position() % 2 == 1))) {
                letRivalWrite();
            }
            succeeds(command);
        }
        assertThat(bed.rows()).as("the rows").isEqualTo(expected.lines());
        if (way.backsUp()) {
            assertThat(bed.sql("select k, v from old order by k, v"))
                    .as("the backup")
                    .isEqualTo(states.getFirst().lines());
        }
        checkReader();
        if (!bed.stagingTables().isEmpty() || result.ended().output().contains("could not be removed")) {
            // The next run has more to clear up, which would shift the positions of its calls.
            succeeds(nextRun());
        }
        return result.struck();
    }

    /** A hook's statement may have written something before it failed, so it gets one attempt. */
    private boolean mayFailARun(Kind kind) {
        return switch (kind) {
            case OUTAGE_BEFORE, OUTAGE_AFTER, STOP, RIVAL -> true;
            case LOST_REPLY, LOST_REPLIES, REPEATED_CALL, ITEM_ERROR, QUERY_IS_SLOW, OVERLAP -> false;
            case QUERY_FAILS -> way.hasHook();
        };
    }

    /** A recovery finishes a publish, or takes back a pre-hook that nothing has followed. */
    private List<List<String>> settledStates() {
        List<ExpectedTable> settled =
                way.effect == Way.Effect.DELETES_THEN_APPENDS ? List.of(states.getFirst(), states.getLast()) : states;
        return settled.stream().map(ExpectedTable::lines).toList();
    }

    private void checkReader() {
        assertThat(reader.gaps()).as("the gaps that a reader met").isEmpty();
        if (!way.deletesAtOnce()) {
            assertThat(Sets.difference(reader.everLive(), Sets.union(bed.files(), unreported)))
                    .as("the files that went from under a reader")
                    .isEmpty();
        }
    }

    private Suffered overtaken(RunRequest command, Mishap mishap) {
        AtomicInteger calls = new AtomicInteger();
        AtomicBoolean queried = new AtomicBoolean();
        Testbed.Watcher rival = new Testbed.Watcher() {
            @Override
            public void changed(String operation, String target) {
                int call = calls.getAndIncrement();
                if (call <= mishap.position() && Kind.QUERY_FAILS.canStrike(operation, target)) {
                    queried.set(true);
                }
                if (call == mishap.position()) {
                    letRivalWrite();
                }
            }
        };
        Testbed.Ended ended = bed.watching(rival, () -> bed.run(command));
        // A run may overwrite the rows that were there before its first query, and no others.
        if (way == Way.OVERWRITE_BESIDE_A_RIVAL && !ended.succeeded()) {
            assertThat(bed.rows()).as("the other writer's row").contains("0 " + (RIVALS_VALUE + generation));
        } else if (way == Way.OVERWRITE_BESIDE_A_RIVAL && queried.get()) {
            expected = expected.append(List.of(0), RIVALS_VALUE + generation);
        }
        return new Suffered(ended, calls.get() > mishap.position());
    }

    /** On Hive, which has no commits, it also writes to a partition that the run writes. */
    private void letRivalWrite() {
        Set<S3Path> before = bed.files();
        int v = RIVALS_VALUE + generation;
        bed.sql("insert into m (v, k) values (%s, %s)%s"
                .formatted(v, WatchfulReader.RIVALS_KEY, way.isIceberg() ? "" : ", (%s, 0)".formatted(v)));
        rivals.addAll(Sets.difference(reader.look("another writer"), before));
        expected = expected.append(
                way == Way.APPEND_BESIDE_A_RIVAL
                        ? List.of(WatchfulReader.RIVALS_KEY, 0)
                        : List.of(WatchfulReader.RIVALS_KEY),
                v);
    }

    /** Leaves out backups, Iceberg's metadata, and what a hook's own statement leaves in an Iceberg table for VACUUM. */
    private Set<S3Path> dataFiles() {
        S3Path backups =
                bed.root().resolve("data").resolve(bed.table().database()).resolve("old");
        return Sets.filter(
                bed.files(),
                file -> !backups.contains(file)
                        && !file.key().contains("/metadata/")
                        && !(way.isIceberg()
                                && way.hasHook()
                                && file.parent().name().equals("data")));
    }

    private RunRequest nextCommand() {
        while (way.replacesTheEntry() && (generation % 2 == 0) != (way == Way.PARTITION_THE_TABLE)) {
            succeeds(nextRun());
        }
        if (!way.rollsBack()) {
            return nextRun();
        }
        ExpectedTable before = expected;
        succeeds(nextRun());
        goesThrough(List.of(before));
        return Testbed.request(Command.ROLLBACK, 0);
    }

    /** Writes the next generation's model. It overlaps two partitions of the table, and adds one. */
    private RunRequest nextRun() {
        List<Integer> keys = List.of(0, 1, ++generation + 1);
        goesThrough(way.statesAfter(expected, keys, generation));
        if (way.effect == Way.Effect.REPLACES_A_PERIOD) {
            bed.model(way.config, ExpectedTable.select(keys, Configs.MICROBATCH_VALUE));
            int day = generation % 2;
            return Testbed.request(Command.RUN, generation, false, Configs.dayOf(day), Configs.dayOf(day + 1));
        }
        if (way.reuses()) {
            String rows = ExpectedTable.select(keys, generation);
            bed.sql(
                    generation > 1
                            ? "insert into src (v, k) " + rows
                            : "create table src with (external_location = '%s', partitioned_by = array['k']) as %s"
                                    .formatted(bed.root().resolve("raw").folderUri(), rows));
            bed.model(way.config, "select max(v) as v, k from src group by k");
            return Testbed.request(Command.RUN, generation).with(RunOption.REUSE, true);
        }
        if (way == Way.SNAPSHOT_IN_HIVE) {
            bed.write(
                    "snapshots/m.sql",
                    "{%% snapshot m %%}{{ config(%s) }} %s {%% endsnapshot %%}"
                            .formatted(way.config, ExpectedTable.select(keys, generation)));
            return Testbed.request(Command.SNAPSHOT, generation);
        }
        if (way.loads()) {
            writeLoad(keys);
        } else if (way == Way.TAG_A_NEW_COLUMN) {
            bed.model(way.config, ExpectedTable.select(keys, "0 as secret%1$s, %1$s".formatted(generation)));
        } else {
            bed.model(way.config, ExpectedTable.select(keys, generation));
        }
        return Testbed.request(Command.RUN, generation);
    }

    private void writeLoad(List<Integer> keys) {
        S3Path input = bed.root().resolve("in");
        keys.forEach(k -> bed.store()
                .write(
                        input.resolve("%s/%s.csv".formatted(generation, k)),
                        "k,v\n%s,%s\n".formatted(k, generation).getBytes(UTF_8)));
        bed.write("loads/m.yml.liquid", """
                in: {type: s3, bucket: %s, path_prefix: "%s/%s", incremental: %s}
                out: {type: athena, table: m, %s, range_partitioning: {field: k, range: {start: 0, end: 9999, interval: 1}}}
                """.formatted(
                        input.bucket(),
                        input.key(),
                        way.loadsIncrementally() ? "" : "{{ env.n }}/",
                        way.loadsIncrementally(),
                        way.config));
        if (way.isIceberg()) {
            bed.write("models/m.yml", "models: [{name: m, config: {table_type: iceberg}}]");
        }
    }

    private void goesThrough(List<ExpectedTable> next) {
        states = new ArrayList<>(next);
        states.addFirst(expected);
        reader.expect(states);
        expected = next.getLast();
    }

    private Testbed.Ended succeeds(RunRequest request) {
        return watched(() -> bed.succeeds(request));
    }

    private <T> T watched(Supplier<T> work) {
        T result = bed.watching(reader, work);
        reader.look("the run");
        return result;
    }
}
