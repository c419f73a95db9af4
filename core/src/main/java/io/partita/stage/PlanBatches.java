package io.partita.stage;

import io.partita.base.Column;
import io.partita.spi.Catalog;
import io.partita.table.Batches;
import io.partita.table.HashRanges;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.StagedSource;
import java.util.List;
import java.util.Set;

/** Cuts the new rows into batches that Athena's limit on open partitions allows. */
public record PlanBatches(Catalog catalog, Batches batches) {
    public Next.AfterBatchPlan plan(Job job, StagedSource source) {
        List<Column> columns = catalog.get(source.table()).allColumns().stream()
                .filter(column -> !source.sharded()
                        || !Set.of(HashRanges.HASH, HashRanges.SHARD).contains(column.name()))
                .toList();
        return batches.plan(job, source, columns);
    }
}
