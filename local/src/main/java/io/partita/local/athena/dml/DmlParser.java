package io.partita.local.athena.dml;

import static java.util.Objects.requireNonNull;

import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.engine.ResultListener;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.Dialect;
import io.partita.local.athena.query.QueryOutput;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.ResultColumn;
import io.partita.local.athena.query.SqlToken;
import io.partita.local.athena.query.StatementKind;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.Delete;
import io.trino.sql.tree.DropView;
import io.trino.sql.tree.Explain;
import io.trino.sql.tree.ExplainAnalyze;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Merge;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.Update;
import io.trino.sql.util.AstUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Accepts those of Trino's statements that Athena has, and refuses the rest. */
public record DmlParser(Engine engine) {
    private static final Pattern ENGINES_METADATA_TABLE =
            Pattern.compile(".+\\$(properties|metadata_log_entries|all_manifests|entries|all_entries)");

    public AcceptedStatement parse(String submitted) {
        String text = Dialect.TRINO.singleStatement(submitted);
        List<SqlToken> tokens = Dialect.TRINO.tokens(text);
        EditedSql sql = EditedSql.withAthenasLiterals(text, tokens);
        Node tree = syntaxTree(text);
        refuseEnginesOwn(tree);
        return switch (tree) {
            case Query _ -> read(StatementKind.SELECT, sql);
            case Explain _ -> read(StatementKind.EXPLAIN, sql);
            case ExplainAnalyze explain
            when explain.getStatement() instanceof Query -> read(StatementKind.EXPLAIN, sql);
            case ExplainAnalyze _ -> throw Refusals.notLocal("EXPLAIN ANALYZE of a statement that writes");
            case CreateTableAsSelect create -> new Ctas(engine, create, sql, tokens).statement();
            case Insert insert -> write(StatementKind.INSERT, insert.getTable(), sql);
            case Update update -> write(StatementKind.UPDATE, update.getTable(), sql);
            case Delete delete -> write(StatementKind.DELETE, delete.getTable(), sql);
            case Merge merge -> write(StatementKind.MERGE, merge.getTargetTable(), sql);
            case CreateView create ->
                AcceptedStatement.of(
                        StatementKind.CREATE_VIEW,
                        new ViewCreation(engine, create.getName().getParts(), sql)::run);
            case DropView _ ->
                AcceptedStatement.of(StatementKind.DROP_VIEW, context -> sql.run(engine, Map.of(), context, _ -> {}));
            case CreateTable _ ->
                throw Refusals.malformed("Only external table creation is supported. Use CREATE EXTERNAL TABLE");
            default -> throw Refusals.malformed("Queries of this type are not supported");
        };
    }

    private static Node syntaxTree(String sql) {
        try {
            return new SqlParser().createStatement(sql);
        } catch (ParsingException e) {
            throw Refusals.malformed(requireNonNull(e.getMessage()));
        }
    }

    /** The functions and tables that come with Trino's Iceberg connector, and that Athena lacks. */
    private static void refuseEnginesOwn(Node tree) {
        AstUtils.preOrder(tree).forEach(node -> {
            if (node instanceof FunctionCall call
                    && call.getName().getParts().reversed().indexOf("system") == 1) {
                throw Refusals.invalid("Function 'system." + call.getName().getSuffix() + "' not registered");
            }
            if (node instanceof Table table && isEnginesOwn(table.getName())) {
                throw Refusals.invalid("Table '" + table.getName() + "' does not exist on Athena");
            }
        });
    }

    private static boolean isEnginesOwn(QualifiedName table) {
        return ENGINES_METADATA_TABLE.matcher(table.getSuffix()).matches()
                || (table.getParts().size() == 3 && table.getParts().getFirst().equals(Engine.ICEBERG_CATALOG));
    }

    private AcceptedStatement write(StatementKind kind, Table target, EditedSql sql) {
        TableWrite write = new TableWrite(engine, kind, target.getName().getParts(), sql);
        return new AcceptedStatement(kind, write::run, write::runWithoutCommit, false);
    }

    private AcceptedStatement read(StatementKind kind, EditedSql sql) {
        return AcceptedStatement.of(
                kind, context -> sql.run(engine, Map.of(), context, new RowsWithHeader(context.output())));
    }

    private record RowsWithHeader(QueryOutput output) implements ResultListener {
        @Override
        public void columns(List<ResultColumn> columns) {
            output.setColumns(columns);
            List<@Nullable String> names = new ArrayList<>();
            columns.forEach(column -> names.add(column.name()));
            output.addRow(names);
        }

        @Override
        public void row(List<@Nullable String> values) {
            output.addRow(values);
        }
    }
}
