package io.partita.template.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that a template does. */
public sealed interface Statement {
    int line();

    record Verbatim(int line, String text) implements Statement {}

    record Print(int line, Expression value) implements Statement {}

    record Do(int line, Expression value) implements Statement {}

    record If(int line, List<Branch> branches, List<Statement> otherwise) implements Statement {}

    record For(
            int line,
            Assignee target,
            Expression source,
            @Nullable Expression filter,
            boolean recursive,
            Block body,
            Block otherwise)
            implements Statement {}

    record Break(int line) implements Statement {}

    record Continue(int line) implements Statement {}

    record Assign(int line, Assignee target, Expression value) implements Statement {}

    /** A filter block, which prints its filtered body, or a set block, which assigns it to {@code target}. */
    record Capture(int line, @Nullable Assignee target, List<Expression.Invocation> filters, Block body)
            implements Statement {}

    record With(int line, List<Assign> assignments, Block body) implements Statement {}

    record CallBlock(int line, Expression.Call call, Routine caller) implements Statement {}

    /** A macro or one of dbt's named blocks. {@code source} includes the tags, and {@code inner} does not. */
    record Define(
            int line,
            String tag,
            Routine routine,
            String source,
            String inner,
            @Nullable String adapter) implements Statement {}

    record Branch(Expression condition, List<Statement> body) {}

    /**
     * Statements with a scope of their own.
     *
     * @param mentions the names used directly in it, each with whether its first use is an unconditional assignment;
     *     such a name hides the global one even before the assignment runs
     */
    record Block(List<Statement> statements, Map<String, Boolean> mentions) {}

    /** Something to call. {@code implicit} holds those of caller, varargs and kwargs that the body reads. */
    record Routine(String name, List<Parameter> parameters, Set<String> implicit, Block body) {}

    record Parameter(String name, @Nullable Expression fallback) {}
}
