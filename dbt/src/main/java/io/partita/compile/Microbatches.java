package io.partita.compile;

import com.google.common.collect.Comparators;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.project.Microbatch;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts the time that a microbatch run covers into dbt's batches. */
public record Microbatches(Microbatch model, Instant now) {
    private static final int MAX_BATCHES = 100_000;

    /** Adds the periods that earlier runs left unbuilt, back to the model's {@code begin}, and sorts them all. */
    public List<Period> withUnbuilt(List<Period> asked, List<Period> unbuilt) {
        Microbatch.Size size = model.size();
        Stream<Period> owed = unbuilt.stream()
                .flatMap(gap -> cut(
                        size,
                        size.floor(
                                Comparators.max(model.begin(), LocalDateTime.ofInstant(gap.start(), ZoneOffset.UTC))),
                        size.ceiling(LocalDateTime.ofInstant(gap.end(), ZoneOffset.UTC))));
        return Stream.concat(asked.stream(), owed)
                .distinct()
                .sorted(Comparator.comparing(Period::start))
                .toList();
    }

    /**
     * The batches that are due, oldest first.
     *
     * @param incremental whether the table exists and is kept, so that only the latest batches are due
     */
    public List<Period> between(@Nullable String from, @Nullable String until, boolean incremental) {
        Microbatch.Size size = model.size();
        LocalDateTime end = size.ceiling(
                until == null
                        ? LocalDateTime.ofInstant(now, ZoneOffset.UTC)
                        : Microbatch.moment("--event-time-end", until));
        LocalDateTime start = size.floor(
                from != null
                        ? Microbatch.moment("--event-time-start", from)
                        : incremental ? size.shift(end, -1L - model.lookback()) : model.begin());
        if (!start.isBefore(end)) {
            throw new PartitaException("The microbatches would start at " + start + " and end at " + end
                    + ". Make 'begin' or --event-time-start earlier than the end");
        }
        if (size.shift(start, MAX_BATCHES).isBefore(end)) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "There are over " + MAX_BATCHES + " microbatches from " + start + " to " + end
                            + ". Use a later 'begin' or a larger 'batch_size'");
        }
        return cut(size, start, end).toList();
    }

    private static Stream<Period> cut(Microbatch.Size size, LocalDateTime start, LocalDateTime end) {
        return Stream.iterate(start, batch -> batch.isBefore(end), batch -> size.shift(batch, 1))
                .map(batch -> new Period(
                        batch.toInstant(ZoneOffset.UTC), size.shift(batch, 1).toInstant(ZoneOffset.UTC)));
    }
}
