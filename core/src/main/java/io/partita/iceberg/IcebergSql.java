package io.partita.iceberg;

import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.PartitionTerm;
import io.partita.project.Storage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements that write Iceberg tables, MERGE apart. */
public final class IcebergSql {
    private IcebergSql() {}

    public static String createTableAs(
            TableName table, S3Path folder, Storage storage, List<PartitionTerm> partitioning, String query) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("table_type", "'ICEBERG'");
        properties.put("is_external", "false");
        properties.put("location", Sql.literal(folder.folderUri()));
        properties.put("format", Sql.literal(storage.format().name()));
        if (!partitioning.isEmpty()) {
            properties.put("partitioning", Sql.array(Lists.transform(partitioning, PartitionTerm::toString)));
        }
        if (storage.writeCompression() != null) {
            properties.put("write_compression", Sql.literal(storage.writeCompression()));
        }
        properties.putAll(storage.tableProperties());
        return Sql.createTableAs(table, properties, query);
    }

    /** Inserts by name from a table, or from a query in parentheses. */
    public static String insert(TableName table, List<String> columns, String source) {
        String names = Sql.identifiers(columns);
        return "INSERT INTO %s (%s)\nSELECT %s\nFROM %s".formatted(table.quoted(), names, names, source);
    }
}
