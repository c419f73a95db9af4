package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays random runs, hooks, microbatches, full refreshes, other writers, mishaps, rollbacks and expiries against {@link
 * ExpectedTable}, on Hive and on Iceberg. A run that goes wrong has another var than its rerun.
 */
class RandomHistoryTest extends ShopTest {
    private static final int STEPS = Integer.getInteger("steps", 7);
    private static final int POSITIONS = 24;
    private static final int HOOKS_KEY = 7;
    private static final List<Mishap.Kind> KINDS = Stream.of(Mishap.Kind.values())
            .filter(kind -> kind != Mishap.Kind.RIVAL)
            .toList();

    private Random random;
    private String tableType;
    /** Null while there is no table. */
    private ExpectedTable expected;
    /** What each rollback in turn would bring back. */
    private final List<ExpectedTable> undoable = new ArrayList<>();
    /** Whether one rollback more than those must be refused. If not, it may undo a failed run that was harmless. */
    private boolean thenRefused = true;

    private final List<String> story = new ArrayList<>();

    static Stream<Integer> seeds() {
        return Share.of(IntStream.rangeClosed(1, Integer.getInteger("histories", 2))
                .boxed()
                .toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableAlwaysEqualsItsModel(int seed) {
        random = new Random(seed * 7919L);
        tableType = seed % 2 == 0 ? ICEBERG : "";
        for (int step = 1; step <= STEPS; step++) {
            switch (expected == null ? -1 : random.nextInt(9)) {
                case 0, 1 -> rollBack();
                case 2 -> letAnotherWriterInsert(step);
                case 3 -> backfill(step);
                default -> run(step);
            }
            assertThat(expected == null ? shop.tables() : rows())
                    .as("after %s", story)
                    .isEqualTo(orEmpty().lines());
        }

        shop.model(tableType + OVERWRITE + ", meta={'retain_hours': 0}", ExpectedTable.select(List.of(0), 0))
                .run(0, "--full-refresh");
        if (shop.table().isIceberg()) {
            shop.succeeds("maintain");
        }
        assertThat(rows()).as("after %s and a rebuild", story).containsExactly("0 0");
        assertThat(shop.files())
                .as("after %s", story)
                .filteredOn(file -> !file.key().contains("/metadata/"))
                .containsExactlyInAnyOrderElementsOf(shop.liveFiles());
    }

    private void run(int v) {
        List<Integer> keys = keys();
        boolean append = random.nextBoolean();
        boolean fullRefresh = random.nextInt(6) == 0;
        boolean expire = random.nextInt(6) == 0;
        boolean hooks = expected != null && !fullRefresh && random.nextInt(3) == 0;
        int dropped = random.nextInt(6);
        String config = tableType
                + (append ? APPEND + BY_K : OVERWRITE)
                + (random.nextInt(4) == 0 ? ", force_batch=true, partitions_limit=2" : "")
                + (expire ? ", meta={'retain_hours': 0}" : "")
                + (hooks ? hooks(dropped) : "");
        shop.model(config, ExpectedTable.select(keys, "{{ var('n') }}"));
        story.add(config + keys + (fullRefresh ? " refreshed" : ""));

        String[] flags = fullRefresh ? new String[] {"--full-refresh"} : new String[0];
        boolean rivalMayWrite = expected != null && !fullRefresh && !hooks;
        Attempts attempts = complete(n -> Shop.runArguments(n, flags), v, rivalMayWrite);

        remember(attempts.failed() && !append, expire);
        ExpectedTable start = fullRefresh ? ExpectedTable.EMPTY : orEmpty().without(row -> hooks && row.k() == dropped);
        expected = (append ? start.append(keys, attempts.n()) : start.overwrite(keys, attempts.n()))
                .append(hooks ? List.of(HOOKS_KEY) : List.of(), attempts.n());
    }

    private String hooks(int dropped) {
        String delete = tableType.isEmpty()
                ? "alter table {{ this.render_hive() }} drop if exists partition (k = %s)"
                : "delete from {{ this }} where k = %s";
        return ", pre_hook='%s', post_hook=\"insert into {{ this }} (v, k) values ({{ var('n') }}, %s)\""
                .formatted(delete.formatted(dropped), HOOKS_KEY);
    }

    /** A row's day is its v modulo 3, and the first two days are built again. */
    private void backfill(int v) {
        List<Integer> keys = keys();
        shop.model(
                tableType
                        + "materialized='incremental', incremental_strategy='microbatch', begin='2024-01-01', batch_size='day'"
                        + ", event_time=\"date_add('day', v % 3, date '2024-01-01')\"" + BY_K,
                ExpectedTable.select(
                        keys, "{{ var('n') * 3 + (model.batch.event_time_start.day - 1 if execute else 0) }}"));
        story.add("backfill " + keys);

        Attempts attempts = complete(
                n -> Shop.runArguments(n, "--event-time-start", "2024-01-01", "--event-time-end", "2024-01-03"),
                v,
                false);

        remember(attempts.failed(), false);
        expected = expected.without(row -> row.v() % 3 < 2)
                .append(keys, attempts.n() * 3)
                .append(keys, attempts.n() * 3 + 1);
    }

    private void letAnotherWriterInsert(int v) {
        int key = random.nextInt(2) == 0 ? HOOKS_KEY + 1 : HOOKS_KEY;
        story.add("another writer at " + key);
        shop.sql("insert into m (v, k) values (%s, %s)".formatted(v, key));
        expected = expected.append(List.of(key), v);
        undoable.clear();
        thenRefused = true;
    }

    private void rollBack() {
        story.add("rollback");
        if (!undoable.isEmpty()) {
            complete(_ -> new String[] {"rollback", "m", "--vars", "{n: 0}"}, 0, false);
            expected = undoable.removeLast();
        } else if (thenRefused) {
            shop.fails("rollback", "m", "--vars", "{n: 0}");
        }
    }

    private void remember(boolean failedRunMayStand, boolean expired) {
        undoable.add(expected);
        if (failedRunMayStand || expired) {
            undoable.clear();
            thenRefused = false;
        }
    }

    /** @param n the var of the try that succeeded */
    private record Attempts(int n, boolean failed) {}

    /** Repeats a command until it succeeds, with a good chance of a mishap each time. */
    private Attempts complete(IntFunction<String[]> command, int v, boolean rivalMayWrite) {
        int tries = 0;
        for (; tries < 2 && random.nextBoolean(); tries++) {
            int n = v + 100 * (tries + 1);
            Mishap mishap = new Mishap(KINDS.get(random.nextInt(KINDS.size())), random.nextInt(POSITIONS));
            story.add(mishap.toString());
            if (mishap.during(() -> shop.partita(command.apply(n))).ended().status() == 0) {
                return new Attempts(n, tries > 0);
            }
            if (rivalMayWrite && random.nextBoolean()) {
                letAnotherWriterInsert(v);
                thenRefused = false;
            }
        }
        shop.succeeds(command.apply(v));
        return new Attempts(v, tries > 0);
    }

    private List<Integer> keys() {
        return random.ints(1 + random.nextInt(4), 0, 6).boxed().toList();
    }

    private ExpectedTable orEmpty() {
        return expected == null ? ExpectedTable.EMPTY : expected;
    }
}
