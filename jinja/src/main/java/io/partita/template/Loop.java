package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.BlockRunner.Flow;
import io.partita.template.syntax.Expression;
import io.partita.template.syntax.Statement;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@code for} statement, and its {@code loop} variable. Elements are fetched and filtered only when
 * needed, so the filter sees what earlier turns changed.
 */
final class Loop implements TemplateObject, TemplateFunction {
    private final Statement.For statement;
    private final Scope outer;
    private final Iterator<? extends @Nullable Object> source;
    private final @Nullable Map<?, ?> walkedDict;
    private final long depth;
    private final List<@Nullable Object> fetched = new ArrayList<>();
    private int index;
    private @Nullable Tuple lastSeen;

    Loop(Statement.For statement, Scope outer, @Nullable Object source, long depth) {
        this.statement = statement;
        this.outer = outer;
        this.source = Values.iterator(source);
        this.walkedDict = source instanceof Map<?, ?> map ? map : null;
        this.depth = depth;
    }

    /** As in Jinja, {@code else} runs unless some turn reached the end of the body. */
    Flow run(Printout output) {
        boolean completedTurn = false;
        int dictSize = dictSize();
        for (; has(index); index++) {
            Scope scope = outer.inner(statement.body());
            scope.define("loop", this);
            scope.assign(statement.target(), fetched.get(index));
            Flow flow = new BlockRunner(scope, output).run(statement.body().statements());
            if (flow == Flow.BREAK) {
                break;
            }
            completedTurn |= flow == Flow.NORMAL;
            if (dictSize() != dictSize) {
                throw new PartitaException(
                        "the dict changed size during the loop; loop over a copy made with '| list'");
            }
        }
        return completedTurn
                ? Flow.NORMAL
                : new BlockRunner(outer.inner(statement.otherwise()), output)
                        .run(statement.otherwise().statements());
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "index" -> index + 1L;
            case "index0" -> (long) index;
            case "revindex" -> (long) length() - index;
            case "revindex0" -> length() - index - 1L;
            case "first" -> index == 0;
            case "last" -> !has(index + 1);
            case "length" -> (long) length();
            case "depth" -> depth + 1;
            case "depth0" -> depth;
            case "previtem" -> index > 0 ? fetched.get(index - 1) : new Undefined("there is no previous item");
            case "nextitem" -> has(index + 1) ? fetched.get(index + 1) : new Undefined("there is no next item");
            case "cycle" -> (TemplateFunction) this::cycle;
            case "changed" -> (TemplateFunction) this::changed;
            default -> Undefined.ABSENT;
        };
    }

    @Override
    public Object call(Arguments arguments) {
        if (!statement.recursive()) {
            throw new PartitaException("loop() can only be called in a loop marked 'recursive'");
        }
        Loop inner =
                new Loop(statement, outer, arguments.bind("loop", "iterable").get("iterable"), depth + 1);
        Printout output = new Printout();
        Limits.enter(() -> inner.run(output));
        return output.text();
    }

    @Override
    public int length() {
        has(Integer.MAX_VALUE);
        return fetched.size();
    }

    @Override
    public String typeName() {
        return "LoopContext";
    }

    @Override
    public String str() {
        return "<LoopContext " + (index + 1) + "/" + length() + ">";
    }

    private int dictSize() {
        return walkedDict == null ? 0 : walkedDict.size();
    }

    private boolean has(int position) {
        while (fetched.size() <= position && source.hasNext()) {
            Limits.spend(2);
            Object element = source.next();
            if (passesFilter(element)) {
                fetched.add(Limits.hold(element));
                Limits.grown(fetched, fetched.size());
            }
        }
        return position < fetched.size();
    }

    private boolean passesFilter(@Nullable Object element) {
        Expression filter = statement.filter();
        if (filter == null) {
            return true;
        }
        Scope scope = outer.inner();
        scope.assign(statement.target(), element);
        return new Evaluator(scope).holds(filter);
    }

    private @Nullable Object cycle(Arguments arguments) {
        if (arguments.positional().isEmpty()) {
            throw new PartitaException("loop.cycle() needs at least one value");
        }
        return arguments.positional().get(index % arguments.positional().size());
    }

    private Object changed(Arguments arguments) {
        Tuple previous = lastSeen;
        lastSeen = Tuple.copyOf(arguments.positional());
        return !Values.equal(previous, lastSeen);
    }
}
