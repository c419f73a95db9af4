package io.partita.local.athena;

import io.partita.base.S3Path;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryOutput;
import io.partita.local.athena.query.StatementKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A query at one moment of its life. */
record AthenaQuery(
        String id,
        Submission submission,
        StatementKind kind,
        State state,
        Instant submitted,
        @Nullable Instant started,
        @Nullable Instant completed,
        @Nullable QueryError error,
        QueryOutput.Summary output) {

    enum State {
        QUEUED,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    static AthenaQuery queued(Submission submission, StatementKind kind) {
        String id = UUID.randomUUID().toString();
        return new AthenaQuery(
                id, submission, kind, State.QUEUED, Instant.now(), null, null, null, QueryOutput.Summary.NONE);
    }

    AthenaQuery running() {
        return new AthenaQuery(id, submission, kind, State.RUNNING, submitted, Instant.now(), null, null, output);
    }

    AthenaQuery succeeded(QueryOutput.Summary summary) {
        return ended(State.SUCCEEDED, null, summary);
    }

    AthenaQuery failed(QueryError cause, QueryOutput.Summary summary) {
        return ended(State.FAILED, cause, summary);
    }

    AthenaQuery cancelled(QueryOutput.Summary summary) {
        return ended(State.CANCELLED, null, summary);
    }

    /** The result's object. For a statement that writes there is only the name, and no object. */
    S3Path resultFile() {
        String name = switch (kind.work()) {
            case READ -> id + ".csv";
            case WRITE -> kind == StatementKind.CREATE_TABLE_AS_SELECT ? "tables/" + id : id;
            case VIEW, CATALOG -> id + ".txt";
        };
        return submission.results().resolve(name);
    }

    private AthenaQuery ended(State end, @Nullable QueryError cause, QueryOutput.Summary summary) {
        return new AthenaQuery(id, submission, kind, end, submitted, started, Instant.now(), cause, summary);
    }
}
