package io.partita.cli.benchmark;

import io.partita.api.Usage;
import io.partita.cli.stack.Stack;
import io.partita.spi.QueryStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatus;

/** The queries of one run, as Athena recorded them. */
record QueryLog(Usage usage, List<QueryExecutionStatus> times) {
    static QueryLog read(Stack stack, List<String> ids) {
        Usage usage =
                stack.queries().statuses(ids).stream().map(QueryStatus::usage).reduce(Usage.NONE, Usage::plus);
        List<QueryExecutionStatus> times = ids.stream()
                .map(id -> stack.aws().athena().getQueryExecution(request -> request.queryExecutionId(id)))
                .map(reply -> reply.queryExecution().status())
                .toList();
        return new QueryLog(usage, times);
    }

    /** The length of the longest chain in which each query was submitted after the one before it had ended. */
    int criticalPath() {
        List<QueryExecutionStatus> byEnd = times.stream()
                .filter(status -> status.completionDateTime() != null)
                .sorted(Comparator.comparing(QueryExecutionStatus::completionDateTime))
                .toList();
        int length = 0;
        Instant chainEnd = Instant.MIN;
        for (QueryExecutionStatus query : byEnd) {
            if (!query.submissionDateTime().isBefore(chainEnd)) {
                length++;
                chainEnd = query.completionDateTime();
            }
        }
        return length;
    }
}
