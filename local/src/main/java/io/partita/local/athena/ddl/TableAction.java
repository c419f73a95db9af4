package io.partita.local.athena.ddl;

import io.partita.base.TableName;
import io.partita.local.athena.iceberg.IcebergTable;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.StatementKind;
import java.util.List;
import java.util.function.Consumer;
import software.amazon.awssdk.services.glue.model.Table;

/** What a statement does to a table that exists. */
interface TableAction {
    void apply(QueryContext context, Table table);

    /** A statement that only Hive tables take. */
    static AcceptedStatement on(List<String> name, StatementKind kind, TableAction hive) {
        return on(name, kind, hive, (_, _) -> {
            throw QueryFailure.notSupported("Query type not supported by Athena Iceberg at this time");
        });
    }

    static AcceptedStatement on(List<String> name, StatementKind kind, TableAction hive, TableAction iceberg) {
        return AcceptedStatement.of(kind, context -> {
            TableName target = context.resolve(name);
            Table table = context.catalog().require(target);
            if (AthenaCatalog.isView(table)) {
                throw QueryFailure.notSupported(target + " is a view, not a table");
            }
            (AthenaCatalog.isIceberg(table) ? iceberg : hive).apply(context, table);
        });
    }

    /** A statement that only Iceberg tables take. */
    static AcceptedStatement onIceberg(List<String> name, StatementKind kind, Consumer<IcebergTable> work) {
        return on(name, kind, notForHive(kind.name().replace('_', ' ')), iceberg(work));
    }

    static TableAction iceberg(Consumer<IcebergTable> work) {
        return (context, table) -> IcebergTable.with(context, table, work);
    }

    static TableAction notForHive(String clause) {
        return (_, _) -> {
            throw QueryFailure.notSupported(clause + " is not supported for Hive tables");
        };
    }
}
