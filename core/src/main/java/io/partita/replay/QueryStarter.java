package io.partita.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.Digests;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.problem.Problem;
import io.partita.spi.ObjectStore;
import io.partita.spi.QueryEngine;
import io.partita.task.ModelRun;
import java.util.Optional;

/** Sends a run's statements to Athena, and saves those that fail. */
record QueryStarter(ModelRun run, ObjectStore store, QueryEngine engine) {
    /** The query's id, or empty if Athena has no room. The same name and attempt always give the same query. */
    Optional<String> start(String database, String name, int attempt, String sql) {
        QueryTag tagged = QueryTag.on(sql, run.assignment().name(), run.id());
        String token = Digests.of(run.id(), name, Integer.toString(attempt));
        try {
            return engine.start(tagged.sql(), database, tagged.resultFolder(), token);
        } catch (PartitaException refused) {
            throw Problem.isOfAws(refused)
                    ? refused
                    : failure(ErrorCode.QUERY_FAILED, tagged.sql(), refused.getMessage());
        }
    }

    /** Saves the statement as Athena received it, so that the line numbers in the reason hold. */
    PartitaException failure(ErrorCode code, String taggedSql, String reason) {
        S3Path path = run.path(Digests.of(taggedSql).substring(0, 8) + ".sql");
        store.write(path, run.invocation().secrets().mask(taggedSql).getBytes(UTF_8));
        return Problem.ofStatement(code, reason.strip(), path).toException();
    }
}
