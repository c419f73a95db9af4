package io.partita.reuse;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.lineage.Difference;
import io.partita.lineage.Portion;
import io.partita.lineage.Reach;
import io.partita.lineage.Unproved;
import io.partita.replay.Replay;
import io.partita.spi.TableDefinition;
import io.partita.table.LiveWarehouse;
import io.partita.task.ReportBuilder;
import java.util.List;
import java.util.Set;

/** How much of a table a run has to build. */
public sealed interface Work {
    String reason();

    /** How that changes the table. */
    Difference difference();

    record None() implements Work {
        @Override
        public String reason() {
            return ReportBuilder.UNCHANGED;
        }

        @Override
        public Difference difference() {
            return Difference.NONE;
        }
    }

    record Whole(String reason) implements Work {
        @Override
        public Difference difference() {
            return Difference.WHOLE;
        }
    }

    /**
     * Only some partitions.
     *
     * @param live the table that the other partitions were found current in
     * @param sql gives their rows
     * @param replaced those of them that are there, which go unless they get new rows
     */
    record Part(String reason, Difference difference, TableDefinition live, String sql, List<List<String>> replaced)
            implements Work {}

    static Work of(Finding.OfTable found, TableName table, String sql, Lookout lookout, Replay replay) {
        String reason = found.reason();
        Reach reach = found.reach();
        if (reason == null || reach == null) {
            return reason == null ? new None() : new Whole(reason);
        }
        try {
            Portion portion = reach.portion(query -> {
                try {
                    return replay.query("affected", query, LiveWarehouse.MAX_ROWS)
                            .rows();
                } catch (PartitaException _) {
                    throw new Unproved("its partition key, which cannot be computed for every partition of its inputs");
                }
            });
            Set<List<String>> existing = lookout.partitions(table);
            List<List<String>> replaced =
                    existing.stream().filter(portion::covers).toList();
            if (replaced.size() == existing.size()) {
                return new Whole(reason + "; that leaves no partition to keep");
            }
            return portion.difference().isNone()
                    ? new Whole(reason)
                    : new Part(
                            reason, portion.difference(), requireNonNull(found.live()), portion.select(sql), replaced);
        } catch (Unproved obstacle) {
            return new Whole(Reasons.despite(reason, obstacle));
        }
    }
}
