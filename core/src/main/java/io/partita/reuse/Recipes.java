package io.partita.reuse;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.partita.api.RunOption;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.commit.Definitions;
import io.partita.compile.CompiledTest;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.compile.UnitTest;
import io.partita.compile.Warehouse;
import io.partita.lineage.ParsedSql;
import io.partita.lineage.Unproved;
import io.partita.project.Configs;
import io.partita.project.Fixture;
import io.partita.project.Materialization;
import io.partita.project.MergeConfig;
import io.partita.project.Node;
import io.partita.project.Strategy;
import io.partita.project.TestSettings;
import io.partita.table.ClosedWarehouse;
import io.partita.task.Invocation;
import io.partita.task.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes down what nodes are made from. For a node whose result may differ all the same, it throws {@link Unproved}. */
public record Recipes(Invocation invocation, String bucket, Project project, Lookout lookout) {
    private static final JsonMapper ORDERED = ((JsonMapper) Json.MAPPER)
            .rebuild()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private static final List<String> WITHOUT_EFFECT = List.of("retention", "forceBatch", "partitionsLimit");
    private static final Set<Node.Kind> REUSABLE = EnumSet.of(Node.Kind.MODEL, Node.Kind.SEED);
    private static final TableName STAGED = new TableName("partita_staged", "rows");

    /** Refuses what has to run whatever its SQL and its inputs. */
    void requireReusable(Task task) {
        Node node = project.node(task.node());
        if (invocation.request().isTrial()) {
            throw new Unproved("a trial builds everything");
        }
        if (!REUSABLE.contains(node.kind()) || node.isMicrobatch()) {
            throw new Unproved("loads, snapshots and microbatch models always run");
        }
        if (node.config().materialized() == Materialization.CUSTOM) {
            throw new Unproved("a custom materialization always runs");
        }
        Unproved hooks = new Unproved("it has hooks");
        RunContext closed = context(task.fullRefresh(), Map.of()).with(new ClosedWarehouse(_ -> hooks), null);
        if (rendering(() -> Stream.of(Configs.PRE_HOOK, Configs.POST_HOOK)
                .flatMap(key -> project.hooks(node, key, closed).stream())
                .anyMatch(hook -> !Sql.statements(hook.sql().get()).isEmpty()))) {
            throw hooks;
        }
    }

    /** A model's SELECT, if that can be had without its run. A seed has none. */
    public String compile(Task task) {
        Node node = project.node(task.node());
        if (node.kind() == Node.Kind.SEED) {
            return "";
        }
        List<String> statements =
                Sql.statements(rendering(() -> project.compile(node, context(task.fullRefresh(), Map.of()))));
        if (statements.size() != 1) {
            throw new Unproved("its SQL is not one query");
        }
        return statements.getFirst();
    }

    /** Unless running it twice is as running it once, its own table is an input: it is reused once it has added nothing. */
    Recipe ofTable(Node node, String sql) {
        ObjectNode config = ORDERED.valueToTree(node.config());
        String settings = Digests.of(config.remove(WITHOUT_EFFECT).toString());
        if (node.kind() == Node.Kind.SEED) {
            return new Recipe(node.checksum(), settings, "", null, List.of());
        }
        ParsedSql query = parse(sql);
        if (node.config().materialized() == Materialization.VIEW) {
            return new Recipe(query.digest(), settings, columnsOf(query.tables()), null, List.of());
        }
        Reads reads = new Reads(lookout).of(query, null);
        MergeConfig merge = node.config().merge();
        if (merge != null) {
            reads.of(parse("SELECT " + String.join(", ", Lists.transform(merge.expressions(), Sql::subquery))), null);
        }
        if (node.config().materialized() == Materialization.INCREMENTAL
                && (node.config().strategy() == Strategy.APPEND || (merge != null && !merge.isPlainUpsert()))) {
            reads.add(node.table());
        }
        return reads.recipe(query.digest(), settings, "");
    }

    /** A test of the tables as they are. */
    Recipe ofTest(Node test) {
        if (test.refusal() != null
                || invocation.request().isTrial()
                || invocation.request().fullRefresh()) {
            throw new Unproved("it has to run");
        }
        if (test.kind() == Node.Kind.UNIT_TEST) {
            return ofUnitTest(rendering(() -> project.unitTest(test, context(false, Map.of()))));
        }
        ParsedSql query = parse(compile(test, Map.of()).verdictSql());
        return new Reads(lookout).of(query, null).recipe(query.digest(), "", "");
    }

    /** A test of a table that is about to be built from some SQL. That table's version is left unknown. */
    Recipe ofTest(Node test, Node built, String sql) {
        Reads reads = new Reads(lookout)
                .of(parse(compile(test, Map.of(built.table(), STAGED)).verdictSql()), STAGED);
        if (built.config().materialized() == Materialization.VIEW) {
            reads.of(parse(sql), null);
        }
        reads.addUnpublished(built.table());
        return reads.recipe(parse(compile(test, Map.of()).verdictSql()).digest(), "", "");
    }

    CompiledTest compile(Node test, Map<TableName, TableName> standIns) {
        if (project.extensions().judges(test)) {
            throw new Unproved("a macro judges it");
        }
        CompiledTest compiled = rendering(() -> project.compileTest(test, context(false, standIns)));
        TestSettings.Storing storing = compiled.settings().storing();
        if (storing == null
                ? invocation.request().flag(RunOption.STORE_FAILURES)
                : storing != TestSettings.Storing.EPHEMERAL) {
            throw new Unproved("it stores its failures");
        }
        return compiled;
    }

    ParsedSql parse(String sql) {
        return ParsedSql.of(sql, invocation.schema());
    }

    /** Of the tables that it mocks, only the columns count. */
    private Recipe ofUnitTest(UnitTest unit) {
        Warehouse closed = new ClosedWarehouse(what -> new Unproved("its model " + what));
        List<String> code = new ArrayList<>();
        List<TableName> mocked = new ArrayList<>();
        List<String> queries =
                new ArrayList<>(List.of(rendering(() -> unit.sql().apply(closed))));
        for (UnitTest.Input input : unit.inputs()) {
            if (input.table() instanceof TableName table) {
                mocked.add(table);
            } else {
                ParsedSql inlined = parse(rendering(() -> input.query().apply(closed)));
                code.add(inlined.digest());
                mocked.addAll(inlined.tables());
            }
            code.add(input.name() + (input.rows() instanceof Fixture rows ? textOf(rows, queries) : ""));
        }
        code.add(textOf(unit.expected(), queries));
        String mocks = unit.inputs().stream()
                .map(input -> Sql.identifier(input.name()) + " AS (SELECT 1), ")
                .reduce("WITH ", String::concat);
        ParsedSql all = parse(queries.stream()
                .map(query -> " UNION ALL " + "SELECT 1 FROM " + Sql.subquery(query.replaceFirst(";\\s*$", "")))
                .reduce(mocks + "partita_none AS (SELECT 1) SELECT 1", String::concat));
        return new Reads(lookout).of(all, null).recipe(all.digest(), Digests.of(code), columnsOf(mocked));
    }

    private static String textOf(Fixture fixture, List<String> queries) {
        return switch (fixture) {
            case Fixture.Rows rows ->
                Json.text(rows.rows().stream()
                        .map(row -> row.values().entrySet().stream()
                                .map(cell -> cell + " " + (cell.getValue() instanceof String))
                                .toList())
                        .toList());
            case Fixture.Csv csv -> HexFormat.of().formatHex(rendering(csv.content()));
            case Fixture.Query query -> {
                queries.add(query.sql());
                yield "query " + queries.size();
            }
        };
    }

    private String columnsOf(Collection<TableName> tables) {
        return Digests.of(tables.stream()
                .map(table ->
                        table + Json.text(Definitions.typed(lookout.entry(table).allColumns())))
                .toList());
    }

    private RunContext context(boolean fullRefresh, Map<TableName, TableName> standIns) {
        return new Aside(invocation, bucket, lookout).context(fullRefresh, standIns);
    }

    /** The node's own run meets the same mistake, and reports it. */
    private static <T> T rendering(Supplier<T> work) {
        try {
            return work.get();
        } catch (PartitaException _) {
            throw new Unproved("its templates could not be rendered ahead of its run");
        }
    }
}
