package io.partita.local.athena.dml;

import static java.util.stream.Collectors.joining;

import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.iceberg.IcebergProperties;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.Position;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.SqlToken;
import io.partita.local.athena.query.StatementKind;
import io.trino.plugin.hive.HiveStorageFormat;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.SaveMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/** CREATE TABLE AS. All that precedes the query is written anew, in the engine's terms. */
final class Ctas {
    private static final String FIELD_DELIMITER = "field.delim";

    private final Engine engine;
    private final CreateTableAsSelect tree;
    private final EditedSql sql;
    private final int headerEnd;
    private final CtasProperties properties;
    private final Map<String, String> engineProperties;
    private final Optional<String> compression;

    Ctas(Engine engine, CreateTableAsSelect tree, EditedSql sql, List<SqlToken> tokens) {
        if (tree.getSaveMode() == SaveMode.REPLACE) {
            throw Refusals.malformed(Position.of(sql.original(), tokens.get(3).start())
                    + ": mismatched input 'TABLE'. Expecting: 'VIEW'");
        }
        this.engine = engine;
        this.tree = tree;
        this.sql = sql;
        properties = new CtasProperties(tree.getProperties());
        engineProperties = properties.forEngine();
        compression = properties.compression();
        headerEnd = tokens.stream()
                .filter(token -> token.is("AS"))
                .findFirst()
                .orElseThrow()
                .start();
    }

    AcceptedStatement statement() {
        boolean choosesLocation =
                !properties.isIceberg() && properties.location().isPresent();
        return new AcceptedStatement(
                StatementKind.CREATE_TABLE_AS_SELECT, this::run, this::runWithoutCommit, choosesLocation);
    }

    private void run(QueryContext context) {
        TableName name = context.resolve(tree.getName().getParts());
        Optional<String> delimiter = properties
                .fieldDelimiter()
                .filter(_ -> properties.format() == HiveStorageFormat.TEXTFILE
                        && context.catalog().find(name).isEmpty());
        Map<String, String> settings = properties.isIceberg() ? Map.of() : Compression.hiveSettings(compression);
        sql.withStart(headerEnd, header(name, context)).runWrite(engine, settings, context);
        delimiter.ifPresent(text -> moveDelimiterToSerde(context.catalog(), name, text));
    }

    private void runWithoutCommit(QueryContext context) {
        TableName name = context.resolve(tree.getName().getParts());
        if (properties.isIceberg()) {
            engine.icebergCommits().failing(context, () -> run(context));
        } else if (context.catalog().find(name).isEmpty()) {
            run(context);
            context.catalog().delete(name);
        }
    }

    private String header(TableName name, QueryContext context) {
        Map<String, String> all = new TreeMap<>(engineProperties);
        String location = properties
                .location()
                .orElseGet(() ->
                        context.results().resolve("tables/" + context.id()).toString());
        all.put(properties.isIceberg() ? "location" : "external_location", Sql.literal(location));
        if (properties.isIceberg()) {
            String codec = compression.orElse("ZSTD");
            IcebergProperties.requireWritable(properties.format().name(), codec);
            all.put("compression_codec", Sql.literal(Compression.codec(codec)));
        }
        return "CREATE TABLE %s %s.%s %s %s WITH (%s) "
                .formatted(
                        tree.getSaveMode() == SaveMode.IGNORE ? "IF NOT EXISTS" : "",
                        properties.isIceberg() ? Engine.ICEBERG_CATALOG : AthenaCatalog.NAME,
                        name.quoted(),
                        tree.getColumnAliases().map(Ctas::columnList).orElse(""),
                        tree.getComment()
                                .map(text -> "COMMENT " + Sql.literal(text))
                                .orElse(""),
                        all.entrySet().stream()
                                .map(property -> property.getKey() + " = " + property.getValue())
                                .collect(joining(", ")));
    }

    private static String columnList(List<Identifier> columns) {
        return "(" + Sql.identifiers(columns.stream().map(Identifier::getValue).toList()) + ")";
    }

    /** The engine keeps the delimiter with the table. Athena keeps it with each SerDe, so it moves with a partition. */
    private static void moveDelimiterToSerde(AthenaCatalog catalog, TableName name, String delimiter) {
        Table table = catalog.require(name);
        Consumer<StorageDescriptor.Builder> withDelimiter = storage -> storage.serdeInfo(table.storageDescriptor()
                .serdeInfo()
                .copy(serde -> serde.parameters(Map.of(FIELD_DELIMITER, delimiter))));
        if (!table.partitionKeys().isEmpty()) {
            catalog.updateStorage(table, catalog.partitions(table), withDelimiter);
        }
        Map<String, String> parameters = new HashMap<>(table.parameters());
        parameters.remove(FIELD_DELIMITER);
        catalog.update(
                table,
                input -> input.parameters(parameters)
                        .storageDescriptor(table.storageDescriptor().copy(withDelimiter)));
    }
}
