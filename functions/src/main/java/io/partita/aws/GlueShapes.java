package io.partita.aws;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.Extras;
import io.partita.spi.Layout;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Converts between the SDK's Glue types and ours, which are what journals store. */
final class GlueShapes {
    /** Every partition repeats its column list; sharing them keeps a large table small in memory. */
    private static final Interner<Layout> LAYOUTS = Interners.newWeakInterner();

    private static final Extras NO_EXTRAS = new Extras("{}", Map.of());

    private GlueShapes() {}

    static TableDefinition table(Table table) {
        StorageDescriptor storage = orEmpty(table.storageDescriptor());
        return new TableDefinition(
                table.tableType(),
                table.description(),
                storage.location(),
                layout(storage),
                columns(table.partitionKeys()),
                table.parameters(),
                table.viewOriginalText(),
                table.viewExpandedText(),
                new Extras(
                        Json.text(TableInput.builder()
                                .owner(table.owner())
                                .retention(table.retention())
                                .lastAccessTime(table.lastAccessTime())
                                .lastAnalyzedTime(table.lastAnalyzedTime())
                                .targetTable(table.targetTable())
                                .storageDescriptor(restOf(storage))),
                        columnParameters(Stream.concat(storage.columns().stream(), table.partitionKeys().stream()))));
    }

    static TableInput input(TableName name, TableDefinition table) {
        Extras extras = requireNonNullElse(table.extras(), NO_EXTRAS);
        TableInput rest =
                Json.read(extras.glue(), TableInput.serializableBuilderClass()).build();
        return rest.toBuilder()
                .name(name.table())
                .tableType(table.type())
                .description(table.description())
                .storageDescriptor(
                        descriptor(orEmpty(rest.storageDescriptor()), table.layout(), table.location(), extras))
                .partitionKeys(glueColumns(table.partitionKeys(), extras))
                .parameters(table.parameters())
                .viewOriginalText(table.viewOriginalText())
                .viewExpandedText(table.viewExpandedText())
                .build();
    }

    static Partition partition(software.amazon.awssdk.services.glue.model.Partition partition) {
        StorageDescriptor storage = orEmpty(partition.storageDescriptor());
        return new Partition(
                partition.values(),
                requireNonNullElse(storage.location(), ""),
                layout(storage),
                partition.parameters(),
                new Extras(
                        Json.text(PartitionInput.builder()
                                .lastAccessTime(partition.lastAccessTime())
                                .lastAnalyzedTime(partition.lastAnalyzedTime())
                                .storageDescriptor(restOf(storage))),
                        columnParameters(storage.columns().stream())));
    }

    static Optional<S3Path> folder(software.amazon.awssdk.services.glue.model.Partition partition) {
        return Optional.ofNullable(orEmpty(partition.storageDescriptor()).location())
                .flatMap(S3Path::tryParse);
    }

    static PartitionInput input(Partition partition) {
        Extras extras = requireNonNullElse(partition.extras(), NO_EXTRAS);
        PartitionInput rest = Json.read(extras.glue(), PartitionInput.serializableBuilderClass())
                .build();
        return rest.toBuilder()
                .values(partition.values())
                .storageDescriptor(
                        descriptor(orEmpty(rest.storageDescriptor()), partition.layout(), partition.location(), extras))
                .parameters(partition.parameters())
                .build();
    }

    private static StorageDescriptor orEmpty(@Nullable StorageDescriptor storage) {
        return storage == null ? StorageDescriptor.builder().build() : storage;
    }

    private static Layout layout(StorageDescriptor storage) {
        SerDeInfo serde = serdeOf(storage);
        return LAYOUTS.intern(new Layout(
                columns(storage.columns()),
                storage.inputFormat(),
                storage.outputFormat(),
                serde.serializationLibrary(),
                new TreeMap<>(serde.parameters()),
                List.copyOf(storage.bucketColumns()),
                Math.max(0, requireNonNullElse(storage.numberOfBuckets(), 0)),
                new TreeMap<>(storage.parameters())));
    }

    /** All of a descriptor that neither a {@link Layout} nor the location holds. */
    private static StorageDescriptor restOf(StorageDescriptor storage) {
        return StorageDescriptor.builder()
                .additionalLocations(storage.hasAdditionalLocations() ? storage.additionalLocations() : null)
                .compressed(storage.compressed())
                .serdeInfo(serde -> serde.name(serdeOf(storage).name()))
                .sortColumns(storage.sortColumns())
                .skewedInfo(storage.skewedInfo())
                .storedAsSubDirectories(storage.storedAsSubDirectories())
                .schemaReference(storage.schemaReference())
                .build();
    }

    private static SerDeInfo serdeOf(StorageDescriptor storage) {
        return requireNonNullElse(storage.serdeInfo(), SerDeInfo.builder().build());
    }

    private static StorageDescriptor descriptor(
            StorageDescriptor rest, Layout layout, @Nullable String location, Extras extras) {
        List<String> names = Column.names(layout.columns());
        return rest.toBuilder()
                .location(location)
                .columns(glueColumns(layout.columns(), extras))
                .sortColumns(rest.sortColumns().stream()
                        .filter(order -> names.contains(order.column().toLowerCase(Locale.ROOT)))
                        .toList())
                .inputFormat(layout.inputFormat())
                .outputFormat(layout.outputFormat())
                .serdeInfo(serde -> serde.name(serdeOf(rest).name())
                        .serializationLibrary(layout.serde())
                        .parameters(layout.serdeParameters()))
                .bucketColumns(layout.bucketColumns())
                .numberOfBuckets(layout.bucketCount())
                .parameters(layout.parameters())
                .build();
    }

    /** Glue goes on listing the columns that an Iceberg table once had. */
    private static boolean isCurrent(software.amazon.awssdk.services.glue.model.Column column) {
        return !"false".equals(column.parameters().get("iceberg.field.current"));
    }

    private static Map<String, Map<String, String>> columnParameters(
            Stream<software.amazon.awssdk.services.glue.model.Column> columns) {
        Map<String, Map<String, String>> parameters = new HashMap<>();
        columns.filter(column -> isCurrent(column) && !column.parameters().isEmpty())
                .forEach(column -> parameters.put(column.name().toLowerCase(Locale.ROOT), column.parameters()));
        return parameters;
    }

    private static List<Column> columns(List<software.amazon.awssdk.services.glue.model.Column> columns) {
        return columns.stream()
                .filter(GlueShapes::isCurrent)
                .map(column -> new Column(
                        column.name().toLowerCase(Locale.ROOT),
                        requireNonNullElse(column.type(), "string"),
                        column.comment()))
                .toList();
    }

    private static List<software.amazon.awssdk.services.glue.model.Column> glueColumns(
            List<Column> columns, Extras extras) {
        return columns.stream()
                .map(column -> software.amazon.awssdk.services.glue.model.Column.builder()
                        .name(column.name())
                        .type(column.type())
                        .comment(column.comment())
                        .parameters(extras.columnParameters().get(column.name()))
                        .build())
                .toList();
    }
}
