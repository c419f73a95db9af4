package io.partita.iceberg;

import io.partita.base.Column;
import io.partita.base.Digests;
import io.partita.lineage.Difference;
import io.partita.lineage.Key;
import io.partita.version.Seen;
import io.partita.version.Version;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** An Iceberg table is its snapshot. */
public record SeenIceberg(Commits commits) implements Seen {

    public static Seen.Look through(MetadataFiles metadata) {
        return (_, entry) -> new SeenIceberg(new Commits(metadata.of(entry), metadata));
    }

    @Override
    public Version version() {
        TableMetadata table = commits.table();
        String shape = Digests.of(
                table.uuid() + " " + table.location(),
                table.schema().asStruct().toString(),
                table.spec().toString(),
                table.property(TableProperties.DEFAULT_NAME_MAPPING, ""));
        return new Version(shape, null, null, commits.snapshot(), Set.of());
    }

    @Override
    public List<Column> columns() {
        return commits.columns();
    }

    @Override
    public List<Key> keys() {
        return new Partitioning(commits.table())
                .terms().stream().map(term -> Key.ofIceberg(term, columns())).toList();
    }

    @Override
    public Set<List<String>> partitions() {
        return PartitionValues.of(commits.table(), commits.files());
    }

    @Override
    public Difference since(Version earlier) {
        return commits.changedSince(earlier.snapshot())
                .map(partitions -> new Difference(keys(), partitions))
                .orElse(Difference.WHOLE);
    }
}
