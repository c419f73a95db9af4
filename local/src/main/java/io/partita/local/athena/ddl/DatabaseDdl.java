package io.partita.local.athena.ddl;

import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.StatementKind;
import java.util.Map;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.DatabaseInput;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;

/** CREATE and DROP DATABASE. */
final class DatabaseDdl {
    private DatabaseDdl() {}

    static AcceptedStatement create(Cursor cursor) {
        boolean mayExist = cursor.accept("IF NOT EXISTS");
        DatabaseInput database = DatabaseInput.builder()
                .name(cursor.qualifiedName().getLast())
                .description(cursor.after("COMMENT", cursor::string).orElse(null))
                .locationUri(cursor.after("LOCATION", cursor::string).orElse(null))
                .parameters(
                        cursor.after("WITH DBPROPERTIES", cursor::properties).orElse(Map.of()))
                .build();
        return AcceptedStatement.of(StatementKind.CREATE_DATABASE, context -> {
            try {
                context.catalog().glue().createDatabase(request -> request.databaseInput(database));
            } catch (AlreadyExistsException _) {
                if (!mayExist) {
                    throw new QueryFailure("SCHEMA_ALREADY_EXISTS", "Database " + database.name() + " already exists");
                }
            }
        });
    }

    static AcceptedStatement drop(Cursor cursor) {
        boolean mayBeMissing = cursor.accept("IF EXISTS");
        String name = cursor.qualifiedName().getLast();
        boolean cascade = !cursor.accept("RESTRICT") && cursor.accept("CASCADE");
        return AcceptedStatement.of(StatementKind.DROP_DATABASE, context -> {
            try {
                if (!cascade && !context.catalog().tables(name).isEmpty()) {
                    throw new QueryFailure(
                            "SCHEMA_NOT_EMPTY", "Database " + name + " is not empty. One or more tables exist.");
                }
                context.catalog().glue().deleteDatabase(request -> request.name(name));
            } catch (EntityNotFoundException _) {
                if (!mayBeMissing) {
                    throw new QueryFailure("SCHEMA_NOT_FOUND", "Database does not exist: " + name);
                }
            }
        });
    }
}
