package io.partita.local.athena.ddl;

import static java.util.Objects.requireNonNullElse;

import io.partita.local.athena.iceberg.IcebergListings;
import io.partita.local.athena.iceberg.IcebergTable;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.ResultColumn;
import io.partita.local.athena.query.SqlToken;
import io.partita.local.athena.query.StatementKind;
import io.trino.metastore.Partitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.Table;

/** SHOW and DESCRIBE. They answer in lines of text, with tabs between fields and no header. A line is one value, however many columns are listed. */
final class Listings {
    private Listings() {}

    static AcceptedStatement databases(Cursor cursor) {
        Predicate<String> wanted = namePattern(cursor);
        return listing(
                StatementKind.SHOW_DATABASES,
                List.of("database_name"),
                context -> context.catalog().glue().getDatabasesPaginator(_ -> {}).stream()
                        .flatMap(page -> page.databaseList().stream())
                        .map(Database::name)
                        .filter(wanted)
                        .sorted());
    }

    static AcceptedStatement tables(Cursor cursor) {
        return tableNames(cursor, StatementKind.SHOW_TABLES, "tab_name", _ -> true);
    }

    static AcceptedStatement views(Cursor cursor) {
        return tableNames(cursor, StatementKind.SHOW_VIEWS, "views", AthenaCatalog::isView);
    }

    static AcceptedStatement columns(Cursor cursor) {
        if (!cursor.accept("IN")) {
            cursor.expect("FROM");
        }
        List<String> name = new ArrayList<>(cursor.qualifiedName());
        database(cursor).ifPresent(name::addFirst);
        return about(
                name,
                StatementKind.SHOW_COLUMNS,
                List.of("field"),
                table -> allColumns(table).map(Column::name),
                IcebergListings::columns);
    }

    static AcceptedStatement partitions(Cursor cursor) {
        List<String> name = cursor.qualifiedName();
        return listing(StatementKind.SHOW_PARTITIONS, List.of("partition"), context -> {
            Table table = context.catalog().require(context.resolve(name));
            if (table.partitionKeys().isEmpty()) {
                throw QueryFailure.notSupported("Table " + table.name() + " is not a partitioned Hive table");
            }
            return context.catalog().partitions(table).stream()
                    .map(partition -> Partitions.makePartName(PartitionChanges.keys(table), partition.values()))
                    .sorted();
        });
    }

    static AcceptedStatement properties(Cursor cursor) {
        List<String> name = cursor.qualifiedName();
        List<String> wanted = cursor.sees("(") ? cursor.parenthesized(cursor::string) : List.of();
        return about(
                name,
                StatementKind.SHOW_TABLE_PROPERTIES,
                wanted.isEmpty() ? List.of("prpt_name", "prpt_value") : List.of("prpt_name"),
                table -> propertyLines(table.parameters(), wanted),
                table -> propertyLines(IcebergListings.properties(table), wanted));
    }

    static AcceptedStatement describe(Cursor cursor) {
        Function<Table, Stream<String>> hive = table -> {
            if (!AthenaCatalog.isView(table)) {
                cursor.failOnBlockComment();
            }
            List<String> lines =
                    new ArrayList<>(allColumns(table).map(Listings::line).toList());
            if (!table.partitionKeys().isEmpty()) {
                lines.addAll(
                        List.of("\t \t ", "# Partition Information\t \t ", line("# col_name", "data_type", "comment")));
                lines.add("\t \t ");
                table.partitionKeys().forEach(key -> lines.add(line(key)));
            }
            return lines.stream();
        };
        return about(
                cursor.qualifiedName(),
                StatementKind.DESCRIBE_TABLE,
                List.of("col_name", "data_type", "comment"),
                hive,
                IcebergListings::describe);
    }

    static AcceptedStatement createTable(Cursor cursor) {
        return about(
                cursor.qualifiedName(),
                StatementKind.SHOW_CREATE_TABLE,
                List.of("createtab_stmt"),
                _ -> {
                    throw QueryFailure.notLocal("SHOW CREATE TABLE of a Hive table or a view");
                },
                IcebergListings::createTable);
    }

    private static Stream<String> propertyLines(Map<String, String> properties, List<String> wanted) {
        return properties.entrySet().stream()
                .filter(property -> wanted.isEmpty() || wanted.contains(property.getKey()))
                .map(property -> (wanted.isEmpty() ? property.getKey() + "\t" : "") + property.getValue())
                .sorted();
    }

    private static AcceptedStatement tableNames(
            Cursor cursor, StatementKind kind, String column, Predicate<Table> sort) {
        Optional<String> database = database(cursor);
        Predicate<String> wanted = namePattern(cursor);
        return listing(
                kind,
                List.of(column),
                context -> context.catalog().tables(database.orElse(context.database())).stream()
                        .filter(sort)
                        .map(Table::name)
                        .filter(wanted)
                        .sorted());
    }

    private static AcceptedStatement about(
            List<String> name,
            StatementKind kind,
            List<String> columns,
            Function<Table, Stream<String>> hive,
            Function<IcebergTable, Stream<String>> iceberg) {
        return listing(kind, columns, context -> {
            Table table = context.catalog().require(context.resolve(name));
            if (!AthenaCatalog.isIceberg(table)) {
                return hive.apply(table);
            }
            Stream.Builder<String> lines = Stream.builder();
            IcebergTable.with(context, table, loaded -> iceberg.apply(loaded).forEach(lines));
            return lines.build();
        });
    }

    private static AcceptedStatement listing(
            StatementKind kind, List<String> columns, Function<QueryContext, Stream<String>> lines) {
        return AcceptedStatement.of(kind, context -> {
            context.output().setColumns(columns.stream().map(ResultColumn::text).toList());
            lines.apply(context).forEach(context.output()::addLine);
        });
    }

    private static Optional<String> database(Cursor cursor) {
        return cursor.accept("IN") || cursor.accept("FROM")
                ? Optional.of(cursor.qualifiedName().getLast())
                : Optional.empty();
    }

    /** Hive's patterns have {@code *} (or {@code .*}) for any text and {@code |} between alternatives. */
    private static Predicate<String> namePattern(Cursor cursor) {
        String pattern = cursor.accept("LIKE") || cursor.sees(SqlToken.Kind.STRING) ? cursor.string() : "*";
        String regex = Pattern.quote(pattern.replace(".*", "*"))
                .replace("*", "\\E.*\\Q")
                .replace("|", "\\E|\\Q");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asMatchPredicate();
    }

    private static Stream<Column> allColumns(Table table) {
        return Stream.concat(table.storageDescriptor().columns().stream(), table.partitionKeys().stream());
    }

    private static String line(Column column) {
        return line(column.name(), column.type(), requireNonNullElse(column.comment(), ""));
    }

    private static String line(String name, String type, String comment) {
        return "%-20s\t%-20s\t%-20s".formatted(name, type, comment);
    }
}
