package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.syntax.Assignee;
import io.partita.template.syntax.Expression;
import io.partita.template.syntax.Statement;
import io.partita.template.value.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements in one scope, printing to one output. */
record BlockRunner(Scope scope, Printout output) {

    /** How statements ended, for the loop around them. */
    enum Flow {
        NORMAL,
        BREAK,
        CONTINUE
    }

    Flow run(List<Statement> statements) {
        for (Statement statement : statements) {
            Flow flow;
            try {
                Limits.visit(4);
                flow = execute(statement);
            } catch (PartitaException e) {
                throw scope.failure(statement.line(), e);
            }
            if (flow != Flow.NORMAL) {
                return flow;
            }
        }
        return Flow.NORMAL;
    }

    /** Runs a template or the body of a macro, one level deeper. */
    void runNested(int line, Runnable work) {
        try {
            Limits.enter(work);
        } catch (StackOverflowError _) {
            throw scope.failure(line, Limits.tooDeep());
        }
    }

    private Flow execute(Statement statement) {
        Evaluator evaluator = new Evaluator(scope);
        return switch (statement) {
            case Statement.Verbatim verbatim -> print(verbatim.text());
            case Statement.Print print -> print(evaluator.evaluate(print.value()));
            case Statement.Do action -> {
                evaluator.evaluate(action.value());
                yield Flow.NORMAL;
            }
            case Statement.Assign assign -> assign(assign.target(), evaluator.evaluate(assign.value()));
            case Statement.If choice -> choose(choice, evaluator);
            case Statement.For loop -> new Loop(loop, scope, evaluator.evaluate(loop.source()), 0).run(output);
            case Statement.Break _ -> Flow.BREAK;
            case Statement.Continue _ -> Flow.CONTINUE;
            case Statement.Capture capture -> capture(capture);
            case Statement.With with -> with(with, evaluator);
            case Statement.CallBlock block ->
                print(evaluator.call(block.call(), new Macro(block.line(), block.caller(), scope)::render));
            case Statement.Define define -> define(define);
        };
    }

    private Flow print(@Nullable Object value) {
        output.print(value);
        return Flow.NORMAL;
    }

    private Flow assign(Assignee target, @Nullable Object value) {
        scope.assign(target, value);
        return Flow.NORMAL;
    }

    private Flow define(Statement.Define define) {
        if (define.tag().equals("macro")) {
            scope.define(define.routine().name(), new Macro(define.line(), define.routine(), scope));
        }
        return Flow.NORMAL;
    }

    private Flow choose(Statement.If choice, Evaluator evaluator) {
        for (Statement.Branch branch : choice.branches()) {
            if (evaluator.holds(branch.condition())) {
                return run(branch.body());
            }
        }
        return run(choice.otherwise());
    }

    private Flow capture(Statement.Capture capture) {
        BlockRunner inner = new BlockRunner(scope.inner(capture.body()), new Printout());
        Flow flow = inner.run(capture.body().statements());
        if (flow != Flow.NORMAL) {
            return flow;
        }
        Object value = Limits.charge(inner.output.text());
        for (Expression.Invocation filter : capture.filters()) {
            value = new Evaluator(inner.scope).filter(value, filter);
        }
        Assignee target = capture.target();
        return target == null ? print(value) : assign(target, value);
    }

    private Flow with(Statement.With with, Evaluator evaluator) {
        Scope inner = scope.inner(with.body());
        with.assignments().forEach(assign -> inner.assign(assign.target(), evaluator.evaluate(assign.value())));
        return new BlockRunner(inner, output).run(with.body().statements());
    }
}
