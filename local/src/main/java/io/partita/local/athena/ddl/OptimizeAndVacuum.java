package io.partita.local.athena.ddl;

import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.iceberg.Compaction;
import io.partita.local.athena.iceberg.Vacuum;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.StatementKind;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.util.AstUtils;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** OPTIMIZE and VACUUM. */
final class OptimizeAndVacuum {
    private OptimizeAndVacuum() {}

    static AcceptedStatement optimize(Cursor cursor, Engine engine) {
        List<String> name = target(cursor);
        cursor.expect("REWRITE DATA USING BIN_PACK");
        Optional<Compaction.Filter> filter = cursor.after("WHERE", cursor::rest).map(OptimizeAndVacuum::filter);
        AcceptedStatement optimize =
                TableAction.onIceberg(name, StatementKind.OPTIMIZE, table -> new Compaction(engine, table).run(filter));
        return new AcceptedStatement(
                optimize.kind(),
                optimize.work(),
                context -> engine.icebergCommits()
                        .failing(context, () -> optimize.work().accept(context)),
                false);
    }

    static AcceptedStatement vacuum(Cursor cursor, int limit) {
        return TableAction.onIceberg(target(cursor), StatementKind.VACUUM_TABLE, table -> Vacuum.run(table, limit));
    }

    private static List<String> target(Cursor cursor) {
        cursor.expectNoLeadingComment();
        return cursor.separated(".", () -> {
            if (cursor.seesQuotedQualifier()) {
                throw cursor.unexpected("a database's name without backticks");
            }
            return cursor.identifier();
        });
    }

    private static Compaction.Filter filter(String condition) {
        Node tree;
        try {
            tree = new SqlParser().createExpression(condition);
        } catch (ParsingException e) {
            throw Refusals.malformed("In the WHERE clause, " + e.getMessage());
        }
        return new Compaction.Filter(
                condition,
                AstUtils.preOrder(tree)
                        .flatMap(node -> node instanceof Identifier name ? Stream.of(name.getValue()) : Stream.empty())
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()));
    }
}
