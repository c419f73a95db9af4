package io.partita.diff;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.PartitionValues;
import io.partita.iceberg.Partitioning;
import io.partita.journal.Action;
import io.partita.project.PartitionTerm;
import io.partita.projection.FilledPartitions;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/** Finds the partitions in which a staged table still reads the live table's files. */
public record KeptPartitions(ObjectStore store, Catalog catalog, MetadataFiles files) {
    private static final int EXAMPLES = 10;

    public NodePlan.Partitions of(Job job, TableName staged) {
        List<String> names =
                catalog
                        .find(job.table())
                        .filter(live -> job.action().isIncremental() && live.kind() == job.kind())
                        .stream()
                        .flatMap(live -> live.isIceberg() ? inIceberg(live, staged) : inHive(job, live, staged))
                        .sorted()
                        .toList();
        return new NodePlan.Partitions(
                names.size(), names.stream().limit(EXAMPLES).toList());
    }

    private Stream<String> inHive(Job job, TableDefinition live, TableName staged) {
        Set<String> read = catalog.partitions(staged, catalog.get(staged)).stream()
                .map(Partition::location)
                .collect(Collectors.toSet());
        return FilledPartitions.partitionsOf(store, catalog, job.table(), live).stream()
                .filter(partition -> job.action() == Action.APPEND || read.contains(partition.location()))
                .map(partition -> nameOf(Column.names(live.partitionKeys()), partition.values()));
    }

    private Stream<String> inIceberg(TableDefinition live, TableName staged) {
        TableMetadata before = files.of(live);
        List<String> terms = Lists.transform(new Partitioning(before).terms(), PartitionTerm::toString);
        return PartitionValues.surviving(before, files.of(catalog.get(staged)), files).stream()
                .map(values -> nameOf(terms, values));
    }

    private static String nameOf(List<String> keys, List<String> values) {
        return Streams.zip(keys.stream(), values.stream(), (key, value) -> key + "=" + value)
                .collect(joining("/"));
    }
}
