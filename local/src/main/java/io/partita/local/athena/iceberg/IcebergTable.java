package io.partita.local.athena.iceberg;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.gateway.AwsError;
import io.trino.plugin.iceberg.PartitionFields;
import io.trino.spi.TrinoException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.CloseableIterable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Table;

/** An Iceberg table, for the length of one statement. */
public record IcebergTable(QueryContext context, TableName name, BaseTable table) {
    /** Works on a table. What Iceberg's library refuses fails the query. */
    public static void with(QueryContext context, Table entry, Consumer<IcebergTable> work) {
        TableName name = new TableName(entry.databaseName(), entry.name());
        try {
            work.accept(
                    new IcebergTable(context, name, new BaseTable(new GlueOperations(context, name), name.toString())));
        } catch (CommitFailedException e) {
            throw new QueryFailure(QueryError.passing("ICEBERG_COMMIT_ERROR", String.valueOf(e.getMessage())));
        } catch (PartitaException e) {
            throw new QueryFailure(
                    "ICEBERG_MISSING_METADATA", "Iceberg cannot find the requested entity: " + e.getMessage());
        } catch (IllegalArgumentException | ValidationException e) {
            throw invalid(e);
        }
    }

    /**
     * Creates an empty table, and says whether its name was free.
     *
     * @param partitioning as a CTAS spells it
     * @param properties under Iceberg's names
     */
    public static boolean create(
            QueryContext context,
            TableName name,
            List<Column> columns,
            List<String> partitioning,
            String location,
            Map<String, String> properties) {
        if (context.catalog().find(name).isPresent()) {
            return false;
        }
        TableMetadata metadata;
        try {
            Schema schema = DdlTypes.schema(columns);
            metadata = TableMetadata.newTableMetadata(
                    schema, PartitionFields.parsePartitionFields(schema, partitioning), location, properties);
        } catch (TrinoException | IllegalArgumentException | ValidationException e) {
            throw invalid(e);
        }
        return new GlueOperations(context, name).create(metadata);
    }

    /** Removes the entry, and every file that the table refers to, whichever other table refers to it too. */
    public void drop() {
        List<S3Path> files = files();
        context.catalog().delete(name);
        context.files().delete(files);
    }

    /** Sets and removes properties, which are named as Athena names them. */
    public void changeProperties(Map<String, String> set, List<String> unset) {
        Map<String, String> before = table.properties();
        Map<String, String> after;
        try {
            IcebergProperties.checkNames(unset);
            IcebergProperties.check(set);
            after = IcebergProperties.changed(before, set, unset);
        } catch (AwsError e) {
            // That the table is an Iceberg one shows only now, too late to refuse the query.
            throw new QueryFailure("INVALID_TABLE_PROPERTY", String.valueOf(e.getMessage()));
        }
        UpdateProperties update = table.updateProperties();
        Sets.difference(before.keySet(), after.keySet()).forEach(update::remove);
        after.forEach(update::set);
        update.commit();
    }

    TableMetadata metadata() {
        return table.operations().current();
    }

    /** Every file that the current metadata file leads to, itself included. */
    List<S3Path> files() {
        Set<String> files = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
        files.addAll(ReachableFileUtil.statisticsFilesLocations(table));
        files.addAll(ReachableFileUtil.manifestListLocations(table));
        for (Snapshot snapshot : table.snapshots()) {
            for (ManifestFile manifest : snapshot.allManifests(table.io())) {
                if (files.add(manifest.path())) {
                    readAll(entries(manifest)).forEach(file -> files.add(file.location()));
                }
            }
        }
        return files.stream().map(S3Path::parse).toList();
    }

    static <T> List<T> readAll(CloseableIterable<T> items) {
        try (items) {
            return Lists.newArrayList(items);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private CloseableIterable<? extends ContentFile<?>> entries(ManifestFile manifest) {
        return manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs());
    }

    private static QueryFailure invalid(RuntimeException e) {
        return new QueryFailure("INVALID_ARGUMENTS", String.valueOf(e.getMessage()));
    }
}
