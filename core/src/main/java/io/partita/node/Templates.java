package io.partita.node;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.compile.Hook;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.project.Configs;
import io.partita.project.Node;
import io.partita.replay.Invocation;
import io.partita.replay.QueryText;
import io.partita.replay.StepContext;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Renders a node's templates within a step, and runs the statements that they make or ask for. */
final class Templates {
    private static final int HOOK_EXCERPT_LENGTH = 80;

    private final StepContext context;
    private final ReplayedWarehouse warehouse;
    private Consumer<String> beforeWriting = _ -> {};

    /** @param phase keeps the queries and the catalog's answers of one use apart from those of another */
    Templates(StepContext context, String phase) {
        this.context = context;
        this.warehouse = new ReplayedWarehouse(context, phase, sql -> beforeWriting.accept(sql));
    }

    /**
     * Tells a listener of each statement that may write, just before it is started. The listener may suspend the step.
     * After a lost reply it is told again, although the statement may be under way by then.
     */
    void beforeWriting(Consumer<String> listener) {
        beforeWriting = listener;
    }

    Project project() {
        return context.services().project(context.invocation().request());
    }

    Node node() {
        return project().node(context.task().node());
    }

    RunContext runContext() {
        return runContext(Map.of());
    }

    RunContext runContext(Map<TableName, TableName> standIns) {
        Invocation invocation = context.invocation();
        return new RunContext(
                warehouse,
                Invocation.idOf(invocation.execution()),
                invocation.startedAt(),
                invocation.request().command(),
                context.task().fullRefresh(),
                standIns,
                context.task().period(),
                line -> context.warn("log: " + line));
    }

    /** The model's query, without the semicolon that may end it. */
    String compileModel() {
        return compileModel(runContext());
    }

    String compileModel(RunContext run) {
        Node node = node();
        List<String> statements = Sql.statements(project().compile(node, run));
        if (statements.size() != 1) {
            throw new PartitaException(
                    "%s: a %s is one SELECT, but this one compiles to %d statements. Other statements belong in hooks"
                            .formatted(node.file(), node.isSnapshot() ? "snapshot" : "model", statements.size()));
        }
        return statements.getFirst();
    }

    static boolean isReadOnly(String sql) {
        return QueryText.isReadOnly(sql);
    }

    void runPreHooks() {
        runHooks(Configs.PRE_HOOK);
    }

    void runPostHooks() {
        runHooks(Configs.POST_HOOK);
    }

    /** Runs the node, which is a hook of {@code on-run-start} or {@code on-run-end}. */
    void runOperation() {
        Node node = node();
        runHook("the hook " + node.name(), () -> project().compile(node, runContext()));
    }

    /** Runs a script, and gives the result of its last statement. */
    QueryResult query(String script) {
        return warehouse.query(script);
    }

    private void runHooks(String key) {
        List<Hook> hooks = project().hooks(node(), key, runContext());
        for (int index = 0; index < hooks.size(); index++) {
            Hook hook = hooks.get(index);
            String which = hooks.size() == 1 ? "the " + key : "%s %d of %d".formatted(key, index + 1, hooks.size());
            runHook(which + " (" + Column.oneLine(hook.template(), HOOK_EXCERPT_LENGTH) + ")", hook.sql());
        }
    }

    private void runHook(String which, Supplier<String> script) {
        try {
            warehouse.run(script.get());
        } catch (PartitaException failure) {
            throw new PartitaException(
                    "%s: %s failed: %s".formatted(node().file(), which, failure.getMessage()), failure);
        }
    }
}
