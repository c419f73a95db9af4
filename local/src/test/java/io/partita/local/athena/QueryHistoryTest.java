package io.partita.local.athena;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.local.athena.query.QueryOutput;
import io.partita.local.athena.query.ResultColumn;
import io.partita.local.athena.query.StatementKind;
import io.partita.local.store.Store;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryHistoryTest {
    private final Submission submission =
            new Submission("SELECT 1", "db", null, "primary", S3Path.parse("s3://bucket/results"), "token");
    private final AthenaQuery execution =
            AthenaQuery.queued(submission, StatementKind.SELECT).running();

    @TempDir
    Path folder;

    @Test
    void aFinishedQueryAndItsTokenOutliveARestart() {
        AthenaQuery finished = execution.succeeded(new QueryOutput.Summary(List.of(ResultColumn.text("a")), 1, 2, 3));
        try (Store store = Store.open(folder)) {
            QueryHistory history = new QueryHistory(store);
            history.add(execution);
            history.update(finished);
        }

        try (Store store = Store.open(folder)) {
            QueryHistory history = new QueryHistory(store);
            assertThat(history.idOfEarlier(submission).flatMap(history::find)).contains(finished);
        }
    }

    @Test
    void aQueryThatWasCutShortHasFailedAndMayBeRetried() {
        try (Store store = Store.open(folder)) {
            new QueryHistory(store).add(execution);
        }

        try (Store store = Store.open(folder)) {
            AthenaQuery reopened = new QueryHistory(store).require(execution.id());
            assertThat(reopened.state()).isEqualTo(AthenaQuery.State.FAILED);
            assertThat(reopened.error().retryable()).isTrue();
        }
    }
}
