package io.partita.local.athena.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.aws.S3Store;
import io.partita.iceberg.MetadataFiles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.TableInput;
import software.amazon.awssdk.services.s3.S3Client;

/** An Iceberg table as Athena registers it in Glue. */
public final class IcebergEntry {
    private static final Pattern FIT_COMMENT = Pattern.compile("[^\\p{Cntrl}]{0,255}");

    private IcebergEntry() {}

    /** Athena's form of an entry that the engine is about to store. */
    public static TableInput reworded(TableInput entry, S3Client s3) {
        String location = entry.parameters().get(BaseMetastoreTableOperations.METADATA_LOCATION_PROP);
        TableMetadata metadata = TableMetadataParser.read(new MetadataFiles(new S3Store(s3)), requireNonNull(location));
        return entry.copy(input -> describe(input.owner(null), metadata));
    }

    static void describe(TableInput.Builder entry, TableMetadata metadata) {
        entry.tableType("EXTERNAL_TABLE")
                .storageDescriptor(
                        storage -> storage.location(metadata.location()).columns(columns(metadata)));
    }

    /** The names of earlier schemas stay listed after the current ones, told apart only by a parameter. */
    private static Collection<Column> columns(TableMetadata metadata) {
        Map<String, Column> columns = new LinkedHashMap<>();
        metadata.schema().columns().forEach(field -> columns.put(field.name(), column(field, true)));
        metadata.schemas().stream()
                .flatMap(schema -> schema.columns().stream())
                .forEach(field -> columns.putIfAbsent(field.name(), column(field, false)));
        return columns.values();
    }

    private static Column column(Types.NestedField field, boolean current) {
        return Column.builder()
                .name(field.name())
                .type(DdlTypes.ddlName(field.type()))
                .comment(Optional.ofNullable(field.doc())
                        .filter(FIT_COMMENT.asMatchPredicate())
                        .orElse(null))
                .parameters(Map.of(
                        "iceberg.field.id", String.valueOf(field.fieldId()),
                        "iceberg.field.optional", String.valueOf(field.isOptional()),
                        "iceberg.field.current", String.valueOf(current)))
                .build();
    }
}
