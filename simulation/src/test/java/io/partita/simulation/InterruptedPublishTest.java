package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.base.S3Path;
import io.partita.spi.PassingFailure;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What later runs make of a publish that could not register its partitions, and of other lasting faults. */
class InterruptedPublishTest extends ModelTest {
    private <T> T refusing(String operation, String target, Supplier<T> work) {
        return stack.before(
                change -> {
                    if (change.operation().equals(operation) && change.target().contains(target)) {
                        throw new PassingFailure(operation + " is refused");
                    }
                },
                work);
    }

    private String interrupt(int n) {
        return refusing("BatchCreatePartition", stack.table().toString(), () -> error(n));
    }

    @Test
    void aBatchThatKeepsFailingLeavesTheTableAndItsFilesAsTheyWere() {
        stack.model(OVERWRITE + ", force_batch=true, partitions_limit=1", TWO_ROWS);
        run(1);
        AtomicInteger inserts = new AtomicInteger();

        stack.before(
                change -> {
                    if (change.target().contains("INSERT INTO") && inserts.getAndIncrement() > 0) {
                        stack.aws.queries.failNext();
                    }
                },
                () -> error(2));

        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(stack.files()).isEqualTo(liveFiles());
    }

    @Test
    void aFileThatCannotBeDeletedIsAWarningAndGoesNextTime() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);

        assertThat(refusing("DeleteObjects", "", () -> run(2)).warnings())
                .anyMatch(warning -> warning.contains("could not be removed"));

        run(3);
        assertThat(stack.files()).isEqualTo(liveFiles());
    }

    @Test
    void anAppendIsSupersededByItsRerunButOnlyOnce() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);
        interrupt(2);

        assertThat(run(2)).extracting(NodeReport::queries, NodeReport::rows).containsExactly(1, 2L);
        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
        run(2);
        assertThat(rows()).hasSize(6);
    }

    @Test
    void itIsGivenUpIfTheTableHasSinceBeenDropped() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);
        interrupt(2);
        dropTable();

        run(2);

        assertThat(rows()).containsExactly("2 2", "3 2");
    }

    @Test
    void aTableIsBuiltAfreshAfterItIsFinished() {
        stack.model(TABLE + BY_K, TWO_ROWS);
        interrupt(1);

        run(2);

        assertThat(rows()).containsExactly("2 2", "3 2");
    }

    @Test
    void oneWhoseFilesHaveGoneIsUndoneAndRunAnew() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);
        Set<S3Path> old = stack.files();
        interrupt(2);
        stack.store()
                .delete(stack.files().stream()
                        .filter(file -> !old.contains(file))
                        .toList());

        assertThat(run(5).warnings()).anyMatch(warning -> warning.contains("undone") && warning.contains("have gone"));
        assertThat(rows()).containsExactly("1 1", "2 1", "5 5", "6 5");
    }

    @Test
    void oneThatNeverGetsThroughDoesNotBlockTheModelForGood() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);
        Stream.of(2, 7, 7, 7).forEach(this::interrupt);

        run(7);

        assertThat(rows()).containsExactly("1 1", "2 1", "7 7", "8 7");
    }

    @Test
    void rollbackUndoesIt() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);
        interrupt(2);

        run(rollback());

        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void anInsertWhileItLiesInterruptedIsKept() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);
        refusing("BatchUpdatePartition", "", () -> error(2));
        stack.sql("insert into m (v, k) values (7, 2)");

        run(5);

        assertThat(rows()).containsExactly("1 1", "2 1", "2 7", "5 5", "6 5");
    }

    @Test
    void itIsClosedBeforeTheSqlRunsAgain() {
        stack.sql("create table src with (external_location = '%s') as select * from (values (1, 1)) t(id, k)"
                .formatted(stack.root().resolve("raw")));
        stack.model(OVERWRITE, """
                select id as v, k from src
                {% if is_incremental() %} cross join (select max(v) as newest from {{ this }}) t where id > newest {% endif %}""");
        run(1);
        stack.sql("insert into src (id, k) values (2, 2), (3, 1)");

        interrupt(2);
        assertThat(rows()).as("max(v) has passed a missing row").containsExactly("1 3");

        stack.sql("insert into src (id, k) values (4, 4)");
        run(3);
        assertThat(rows()).containsExactly("1 3", "2 2", "4 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", force_batch=true, partitions_limit=1"})
    void aQueryThatFailsInPassingIsRetriedAndItsFilesAreNeverRead(String batching) {
        stack.model(APPEND + BY_K + batching, TWO_ROWS);
        AtomicInteger queries = new AtomicInteger();
        AtomicInteger inserts = new AtomicInteger();

        NodeReport report = stack.before(
                change -> {
                    if (change.operation().equals("StartQueryExecution")
                            && (queries.getAndIncrement() < 2
                                    || (change.target().contains("INSERT INTO") && inserts.getAndIncrement() == 0))) {
                        stack.aws.queries.failNext();
                    }
                },
                () -> run(1));

        assertThat(report.queries()).isEqualTo(batching.isEmpty() ? 1 + 2 : 4 + 3);
        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(stack.files()).isEqualTo(liveFiles());
    }
}
