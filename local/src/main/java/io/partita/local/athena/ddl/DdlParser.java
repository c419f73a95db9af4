package io.partita.local.athena.ddl;

import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.Dialect;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.SqlToken;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Recognizes the statements that Athena reads with Hive's grammar, and parses them.
 *
 * @param vacuumLimit the number of files that one VACUUM may delete
 */
public record DdlParser(Engine engine, int vacuumLimit) {
    private static final List<Map.Entry<String, Function<Cursor, AcceptedStatement>>> STATEMENTS = List.of(
            Map.entry("CREATE DATABASE", DatabaseDdl::create),
            Map.entry("CREATE SCHEMA", DatabaseDdl::create),
            Map.entry("DROP DATABASE", DatabaseDdl::drop),
            Map.entry("DROP SCHEMA", DatabaseDdl::drop),
            Map.entry("CREATE EXTERNAL TABLE", TableCreation::parse),
            Map.entry("DROP TABLE", TableChanges::drop),
            Map.entry("ALTER TABLE", TableChanges::alter),
            Map.entry("MSCK REPAIR TABLE", PartitionChanges::repair),
            Map.entry("SHOW DATABASES", Listings::databases),
            Map.entry("SHOW SCHEMAS", Listings::databases),
            Map.entry("SHOW TABLES", Listings::tables),
            Map.entry("SHOW VIEWS", Listings::views),
            Map.entry("SHOW COLUMNS", Listings::columns),
            Map.entry("SHOW CREATE TABLE", Listings::createTable),
            Map.entry("SHOW PARTITIONS", Listings::partitions),
            Map.entry("SHOW TBLPROPERTIES", Listings::properties),
            Map.entry("DESCRIBE", Listings::describe),
            Map.entry("DESC", Listings::describe));

    private static final List<String> NOT_LOCAL = List.of(
            "ALTER DATABASE",
            "ALTER SCHEMA",
            "SHOW CREATE VIEW",
            "DESCRIBE FORMATTED",
            "DESCRIBE EXTENDED",
            "UNLOAD",
            "PREPARE",
            "EXECUTE",
            "DEALLOCATE");

    /** The statement, or nothing if it is one for Trino's grammar. */
    public Optional<AcceptedStatement> parse(String sql) {
        Cursor start = new Cursor(sql);
        NOT_LOCAL.stream().filter(start::sees).findFirst().ifPresent(phrase -> {
            throw Refusals.notLocal(phrase);
        });
        if (start.sees("CREATE TABLE") && hasHiveProperties(sql)) {
            return Optional.of(parse(sql, "CREATE TABLE", IcebergCreation::parse));
        }
        if (start.sees("OPTIMIZE")) {
            return Optional.of(parse(sql, "OPTIMIZE", cursor -> OptimizeAndVacuum.optimize(cursor, engine)));
        }
        if (start.sees("VACUUM")) {
            return Optional.of(parse(sql, "VACUUM", cursor -> OptimizeAndVacuum.vacuum(cursor, vacuumLimit)));
        }
        return STATEMENTS.stream()
                .filter(entry -> start.sees(entry.getKey()))
                .findFirst()
                .map(entry -> parse(HiveComments.blanked(sql), entry.getKey(), entry.getValue()));
    }

    private static AcceptedStatement parse(String sql, String opening, Function<Cursor, AcceptedStatement> parser) {
        Cursor cursor = new Cursor(Dialect.HIVE.singleStatement(sql));
        cursor.expect(opening);
        AcceptedStatement statement = parser.apply(cursor);
        cursor.expectEnd();
        return statement;
    }

    private static boolean hasHiveProperties(String sql) {
        List<SqlToken> tokens = Dialect.HIVE.tokens(sql);
        return tokens.stream().takeWhile(token -> !token.is("AS")).anyMatch(token -> token.is("TBLPROPERTIES"));
    }
}
