package io.partita.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.partita.api.RunOption;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.base.SqlTokens;
import io.partita.cli.output.RowsJson;
import io.partita.cli.output.TextTable;
import io.partita.compile.Project;
import io.partita.compile.Warehouse;
import io.partita.project.GraphSelection;
import io.partita.project.Node;
import io.partita.project.load.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Print the first rows that the selected nodes would give, and build nothing.")
final class ShowCommand extends RenderingCommand {
    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "table", "(");

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many rows to print; -1 for all. Default: ${DEFAULT-VALUE}.")
    int limit = 5;

    @Override
    int render(Compilation compilation) {
        OpenProject open = compilation.project();
        Warehouse warehouse = compilation.warehouse();
        if (inline != null) {
            print(null, rows(compilation.inline(inline), warehouse));
            return Failures.SUCCESS;
        }
        if (!open.request().has(RunOption.SELECT) && !open.request().has(RunOption.SELECTOR)) {
            throw new PartitaException("show needs --select or --inline, as in `partita show --select orders`.");
        }
        for (Map.Entry<String, Supplier<String>> query : chosen(compilation).entrySet()) {
            print(query.getKey(), rows(query.getValue().get(), warehouse));
        }
        return Failures.SUCCESS;
    }

    /** The queries by name. Tests come with their models, and are shown only if they are named or alone. */
    private Map<String, Supplier<String>> chosen(Compilation compilation) {
        OpenProject open = compilation.project();
        Project project = open.project();
        GraphSelection selected = select(compilation);
        List<Node> nodes = project.select(selected).stream()
                .filter(node -> node.kind() != Node.Kind.UNIT_TEST)
                .toList();
        boolean onlyTests = nodes.stream().allMatch(node -> node.kind().isTest());
        Map<String, Supplier<String>> queries = new LinkedHashMap<>();
        for (Node node : nodes) {
            String name = node.kind().isTest() ? node.name() : node.id().split("\\.", 3)[2];
            if (node.table().isInBigQuery()) {
                queries.put(name, () -> {
                    throw new PartitaException(
                            name
                                    + " is loaded into BigQuery, which Athena cannot read. `partita bigquery` shows the local stack's tables");
                });
            } else if (node.kind() == Node.Kind.SEED || node.kind() == Node.Kind.LOAD) {
                queries.put(name, () -> "select * from " + node.table().quoted());
            } else if (!node.kind().isTest()
                    || onlyTests
                    || open.request().select().contains(node.name())) {
                queries.put(
                        name, () -> project.compile(node, compilation.contexts().apply(node.table())));
            }
        }
        Compilation.analyses(selected.ids())
                .forEach(id -> queries.put(id.split("\\.", 3)[2], () -> compilation.analysis(id)));
        if (queries.isEmpty()) {
            throw new PartitaException("The selection has nothing to show. `partita ls` lists the nodes.");
        }
        return queries;
    }

    private QueryResult rows(String script, Warehouse warehouse) {
        List<String> statements = Sql.statements(script);
        if (statements.size() != 1) {
            throw new PartitaException("show runs one statement, and this compiles to " + statements.size() + ".");
        }
        QueryResult result = warehouse.query(limit < 0 ? statements.getFirst() : limited(statements.getFirst(), limit));
        return limit < 0 || result.rows().size() <= limit
                ? result
                : new QueryResult(
                        result.names(), result.types(), result.rows().subList(0, limit), result.updateCount());
    }

    /** The limit joins the query itself, since an ORDER BY does not hold outside a subquery. */
    static String limited(String sql, int limit) {
        List<SqlTokens.Token> tokens = ImmutableList.copyOf(SqlTokens.of(sql));
        SqlTokens.Token last = tokens.getLast();
        if (!QUERY_STARTS.contains(tokens.getFirst().value()) || last.is("only") || last.is("ties")) {
            return sql;
        }
        if (tokens.size() > 2 && tokens.get(tokens.size() - 2).is("limit")) {
            return sql.substring(0, last.start())
                    + Math.min(limit, requireNonNullElse(Ints.tryParse(last.value()), limit));
        }
        return sql + "\nlimit " + limit;
    }

    private void print(@Nullable String node, QueryResult rows) {
        if (output == Output.JSON) {
            printJson(node, "show", RowsJson.of(rows));
        } else {
            terminal().note(node == null ? "The inline query gives:" : node + " gives:");
            terminal()
                    .result(
                            rows.names().isEmpty()
                                    ? "Done."
                                    : TextTable.of(rows).plain());
        }
    }
}
