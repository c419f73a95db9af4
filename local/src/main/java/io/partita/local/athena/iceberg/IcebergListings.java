package io.partita.local.athena.iceberg;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;

/** What SHOW and DESCRIBE say of an Iceberg table. All of it comes from the metadata file, and none from Glue. */
public final class IcebergListings {
    private static final Pattern SIZED_TRANSFORM = Pattern.compile("(\\w+)\\[(\\d+)]");

    private IcebergListings() {}

    public static Stream<String> columns(IcebergTable table) {
        return table.metadata().schema().columns().stream().map(Types.NestedField::name);
    }

    public static Map<String, String> properties(IcebergTable table) {
        return IcebergProperties.shown(table.metadata().properties());
    }

    public static Stream<String> describe(IcebergTable table) {
        Schema schema = table.metadata().schema();
        List<String> lines = new ArrayList<>(List.of("# Table schema:\t\t", "# col_name\tdata_type\tcomment"));
        schema.columns()
                .forEach(field -> lines.add(String.join(
                        "\t", field.name(), DdlTypes.ddlName(field.type()), requireNonNullElse(field.doc(), ""))));
        lines.addAll(List.of("\t\t", "# Partition spec:\t\t", "# field_name\tfield_transform\tcolumn_name"));
        partitionFields(table)
                .forEach(field -> lines.add(String.join(
                        "\t", field.name(), field.transform().toString(), schema.findColumnName(field.sourceId()))));
        return lines.stream();
    }

    /** A statement that creates the same table, empty. */
    public static Stream<String> createTable(IcebergTable table) {
        TableMetadata metadata = table.metadata();
        String columns = metadata.schema().columns().stream()
                .map(field -> "  " + name(field.name()) + " " + DdlTypes.ddlName(field.type())
                        + (field.doc() == null ? "" : " COMMENT " + text(field.doc())))
                .collect(joining(",\n"));
        String partitioning = partitionFields(table)
                .map(field -> transform(field, quoted(metadata.schema().findColumnName(field.sourceId()))))
                .collect(joining(", "));
        String properties = properties(table).entrySet().stream()
                .map(property -> ",\n  " + text(property.getKey()) + "=" + text(property.getValue()))
                .collect(joining());
        return ("CREATE TABLE " + name(table.name().database()) + "."
                        + name(table.name().table()) + " (\n" + columns + ")\n"
                        + (partitioning.isEmpty() ? "" : "PARTITIONED BY (" + partitioning + ")\n")
                        + "LOCATION " + text(metadata.location()) + "\n"
                        + "TBLPROPERTIES (\n  'table_type'='iceberg'" + properties + "\n);")
                .lines();
    }

    private static Stream<PartitionField> partitionFields(IcebergTable table) {
        return table.metadata().spec().fields().stream()
                .filter(field -> !field.transform().isVoid());
    }

    private static String transform(PartitionField field, String column) {
        Matcher sized = SIZED_TRANSFORM.matcher(field.transform().toString());
        if (sized.matches()) {
            return sized.group(1) + "(" + sized.group(2) + ", " + column + ")";
        }
        return field.transform().isIdentity() ? column : field.transform() + "(" + column + ")";
    }

    private static String name(String name) {
        return name.matches("[a-z]\\w*") ? name : quoted(name);
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static String text(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }
}
