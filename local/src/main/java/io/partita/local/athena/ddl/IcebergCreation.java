package io.partita.local.athena.ddl;

import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.local.athena.iceberg.IcebergProperties;
import io.partita.local.athena.iceberg.IcebergTable;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.StatementKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.Column;

/** CREATE TABLE without EXTERNAL, which Athena takes only for an Iceberg table. */
final class IcebergCreation {
    private static final List<String> TIME_TRANSFORMS = List.of("year", "month", "day", "hour");
    private static final List<String> SIZED_TRANSFORMS = List.of("bucket", "truncate");

    private IcebergCreation() {}

    static AcceptedStatement parse(Cursor cursor) {
        boolean mayExist = cursor.accept("IF NOT EXISTS");
        List<String> name = cursor.qualifiedName();
        List<Column> columns = Columns.list(cursor);
        Optional<String> comment = cursor.after("COMMENT", cursor::string);
        List<String> partitioning = cursor.after("PARTITIONED BY", () -> cursor.parenthesized(() -> transform(cursor)))
                .orElse(List.of());
        if (cursor.sees("TBLPROPERTIES")) {
            throw Refusals.malformed("No location was specified for table. An S3 location must be specified");
        }
        String location = TableCreation.location(cursor);
        cursor.expect("TBLPROPERTIES");
        Map<String, String> given = cursor.properties();
        if (!"iceberg".equalsIgnoreCase(given.remove("table_type"))) {
            throw Refusals.malformed("Only external table creation is supported. Use CREATE EXTERNAL TABLE");
        }
        IcebergProperties.check(given);
        return AcceptedStatement.of(StatementKind.CREATE_TABLE, context -> {
            TableName target = context.resolve(name);
            Columns.requireDistinct(columns, List.of());
            Map<String, String> properties = IcebergProperties.changed(
                    comment.map(text -> Map.of("comment", text)).orElse(Map.of()), given, List.of());
            if (!IcebergTable.create(context, target, columns, partitioning, location, properties) && !mayExist) {
                throw TableCreation.exists(target);
            }
        });
    }

    /** A transform as a CTAS spells it. Here the number comes before the column, and there after it. */
    private static String transform(Cursor cursor) {
        for (String function : TIME_TRANSFORMS) {
            if (cursor.accept(function + " (")) {
                return function + "(" + lastArgument(cursor) + ")";
            }
        }
        for (String function : SIZED_TRANSFORMS) {
            if (cursor.accept(function + " (")) {
                int size = cursor.integer();
                cursor.expect(",");
                return function + "(" + lastArgument(cursor) + ", " + size + ")";
            }
        }
        return Sql.identifier(cursor.identifier());
    }

    private static String lastArgument(Cursor cursor) {
        String column = Sql.identifier(cursor.identifier());
        cursor.expect(")");
        return column;
    }
}
