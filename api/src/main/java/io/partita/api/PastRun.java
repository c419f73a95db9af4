package io.partita.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of a table's history.
 *
 * @param state such as {@code published}, {@code failed} or {@code rolled back}
 * @param action such as {@code create}, {@code overwrite}, {@code append} or {@code rebuild}
 * @param retained whether the files that a rollback needs are still kept
 */
public record PastRun(
        String run,
        Instant startedAt,
        String state,
        String action,
        long rows,
        int partitionsCreated,
        int partitionsReplaced,
        int partitionsRemoved,
        @Nullable String runKey,
        boolean retained) {}
