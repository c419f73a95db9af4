package io.partita.stage;

import io.partita.replay.QuerySession;
import io.partita.replay.Replay;
import io.partita.replay.Suspended;
import io.partita.spi.QueryStatus;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.Staging;
import io.partita.table.TableFormat;

/** Writes all the new rows with one CTAS, to a staging table on a fresh folder. */
public record CtasTmp(QuerySession queries, TableFormat format) {
    public Next.AfterCtas write(Job job) {
        QueryStatus end = queries.poll(Staging.CTAS, attempt -> format.ctas(job, Staging.CTAS + attempt))
                .orElseThrow(Suspended::new);
        int attempt = queries.attempt(Staging.CTAS);
        return end.state() == QueryStatus.State.SUCCEEDED
                ? format.adopt(job, Staging.CTAS + attempt, new Replay.Success(end.id(), attempt))
                : new Next.Diagnose();
    }
}
