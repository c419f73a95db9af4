package io.partita.fake;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Reads the statements that the pipeline makes around small models of integers, and the hooks of the sweep. */
final class StatementParser {
    private static final Set<String> OTHER_VERBS =
            Set.of("with", "values", "drop", "update", "optimize", "vacuum", "msck", "show", "describe", "unload", "(");
    private static final Set<String> PROPERTIES = Set.of(
            "external_location",
            "format",
            "partitioned_by",
            "table_type",
            "is_external",
            "location",
            "partitioning",
            "write_compression");

    private final Tokens tokens;
    private final Tables tables;
    private final QueryParser queries;

    StatementParser(String sql, String database, Tables tables) {
        this.tokens = new Tokens(sql, database);
        this.tables = tables;
        this.queries = new QueryParser(tokens, name -> tables.open(name).read());
    }

    /** What it gives runs the statement. */
    Supplier<QueryResult> parse() {
        Supplier<QueryResult> statement = switch (tokens.peek(0)) {
            case "select" -> select();
            case "create" -> counting(createTableAs());
            case "insert" -> counting(insert());
            case "delete" -> counting(delete());
            case "merge" -> counting(merge());
            case "alter" -> counting(dropPartition());
            default -> {
                tokens.require(!OTHER_VERBS.contains(tokens.peek(0)));
                throw new PartitaException("line 1:1: mismatched input '" + tokens.peek(0) + "'");
            }
        };
        tokens.expect("");
        return statement;
    }

    private static Supplier<QueryResult> counting(LongSupplier write) {
        return () -> new QueryResult(List.of(), List.of(), List.of(), write.getAsLong());
    }

    private Supplier<QueryResult> select() {
        Supplier<Relation> query = queries.query();
        return () -> {
            Relation result = query.get();
            return new QueryResult(
                    result.names(),
                    result.fields().stream()
                            .map(field -> Map.of("int", "integer", "string", "varchar")
                                    .getOrDefault(field.type(), field.type()))
                            .toList(),
                    result.rows().stream()
                            .map(row -> row.stream()
                                    .map(value -> Objects.toString(value, null))
                                    .toList())
                            .toList(),
                    0);
        };
    }

    private LongSupplier createTableAs() {
        tokens.expect("create", "table");
        TableName name = tokens.table();
        tokens.expect("with");
        Map<String, List<String>> properties = new HashMap<>();
        tokens.enclosed(this::property).forEach(property -> properties.put(property.getKey(), property.getValue()));
        tokens.require(properties.getOrDefault("format", List.of("PARQUET")).contains("PARQUET"));
        tokens.expect("as");
        Supplier<Relation> query = queries.query();
        boolean empty = tokens.skip("with", "no", "data");
        return () -> {
            if (tables.catalog().find(name).isPresent()) {
                throw new QueryFailure("TABLE_ALREADY_EXISTS", "Destination table '" + name + "' already exists");
            }
            Relation rows = empty ? query.get().with(List.of()) : query.get();
            if (properties.containsKey("table_type")) {
                S3Path folder = S3Path.parse(properties.get("location").getFirst());
                IcebergTable.create(tables, name, folder, properties.getOrDefault("partitioning", List.of()), rows);
            } else {
                S3Path folder = S3Path.parse(properties.get("external_location").getFirst());
                HiveTable.create(tables, name, folder, properties.getOrDefault("partitioned_by", List.of()), rows);
            }
            return rows.rows().size();
        };
    }

    private Map.Entry<String, List<String>> property() {
        String key = tokens.name();
        tokens.require(PROPERTIES.contains(key) && tokens.skip("="));
        if (!tokens.skip("array", "[")) {
            return Map.entry(key, tokens.skip("false") ? List.of() : List.of(tokens.text()));
        }
        List<String> values = tokens.list(",", tokens::text);
        tokens.expect("]");
        return Map.entry(key, values);
    }

    private LongSupplier insert() {
        tokens.expect("insert", "into");
        TableName name = tokens.table();
        List<String> columns = tokens.enclosed(tokens::name);
        Supplier<Relation> query = queries.query();
        return () -> {
            Relation rows = query.get().as("", columns);
            tables.open(name).insert(rows);
            return rows.rows().size();
        };
    }

    private LongSupplier dropPartition() {
        tokens.expect("alter", "table");
        TableName name = tokens.table();
        tokens.expect("drop", "if", "exists", "partition", "(", "k", "=");
        String value = tokens.next();
        tokens.expect(")");
        return () -> {
            open(name, HiveTable.class).dropPartition(value);
            return 0;
        };
    }

    private LongSupplier delete() {
        tokens.expect("delete", "from");
        TableName name = tokens.table();
        tokens.expect("where");
        Expression condition = queries.expression();
        return () -> {
            IcebergTable table = open(name, IcebergTable.class);
            Relation none = Relation.of(table.columns(), List.of());
            return table.change(row -> condition.holds(none.scope(row)), none);
        };
    }

    private LongSupplier merge() {
        tokens.expect("merge", "into");
        TableName name = tokens.table();
        tokens.expect("as", "target", "using");
        Supplier<Relation> source = queries.source();
        tokens.expect("on");
        Expression matching = queries.expression();
        tokens.expect("when", "matched", "then", "update", "set");
        Map<String, Expression> updates = new HashMap<>();
        tokens.list(",", this::assignment).forEach(update -> updates.put(update.getKey(), update.getValue()));
        tokens.expect("when", "not", "matched");
        Expression inserting = tokens.skip("and") ? queries.expression() : Expression.TRUE;
        tokens.expect("then", "insert");
        List<String> columns = tokens.enclosed(tokens::name);
        tokens.expect("values");
        List<Expression> inserted = tokens.enclosed(queries::expression);
        List<Expression> updated = columns.stream()
                .map(column -> updates.getOrDefault(column, ExpressionParser.column("target", column)))
                .toList();
        return () -> {
            IcebergTable table = open(name, IcebergTable.class);
            tokens.require(Column.names(table.columns()).equals(columns));
            return merge(table, source.get(), matching, updated, inserting, inserted);
        };
    }

    private static long merge(
            IcebergTable table,
            Relation source,
            Expression matching,
            List<Expression> updated,
            Expression inserting,
            List<Expression> inserted) {
        Relation target = table.read().as("target", List.of());
        List<List<Object>> matched = new ArrayList<>();
        List<List<Object>> written = new ArrayList<>();
        for (List<Object> row : source.rows()) {
            Scope fresh = source.scope(row);
            List<List<Object>> matches = target.rows().stream()
                    .filter(old -> matching.holds(fresh.under(target.fields(), old)))
                    .toList();
            if (matches.stream().anyMatch(matched::contains)) {
                throw new QueryFailure(
                        "MERGE_TARGET_ROW_MULTIPLE_MATCHES", "One target row matched more than one source row");
            }
            matched.addAll(matches);
            matches.forEach(old -> written.add(Select.values(updated, fresh.under(target.fields(), old))));
            if (matches.isEmpty() && inserting.holds(fresh)) {
                written.add(Select.values(inserted, fresh));
            }
        }
        table.change(matched::contains, target.with(written));
        return written.size();
    }

    private Map.Entry<String, Expression> assignment() {
        String column = tokens.name();
        tokens.expect("=");
        return Map.entry(column, queries.expression());
    }

    private <T> T open(TableName name, Class<T> format) {
        Tables.Table table = tables.open(name);
        if (!format.isInstance(table)) {
            throw new QueryFailure("NOT_SUPPORTED", "The statement does not suit the format of " + name);
        }
        return format.cast(table);
    }
}
