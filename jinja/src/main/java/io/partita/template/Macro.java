package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.syntax.Expression;
import io.partita.template.syntax.Statement.Parameter;
import io.partita.template.syntax.Statement.Routine;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A macro, or the body of a call block, with the scope it was defined in. */
record Macro(int line, Routine routine, Scope home) implements TemplateFunction {

    @Override
    public @Nullable Object call(Arguments arguments) {
        try {
            return render(arguments);
        } catch (Return returned) {
            return returned.value();
        }
    }

    /** Renders the body, letting a {@code return} in it end the macro around it. */
    String render(Arguments arguments) {
        BlockRunner interpreter = new BlockRunner(home.inner(routine.body()), new Printout());
        interpreter.runNested(line, () -> {
            bind(interpreter.scope(), arguments);
            interpreter.run(routine.body().statements());
        });
        return interpreter.output().text();
    }

    private void bind(Scope scope, Arguments arguments) {
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>(arguments.keywords());
        List<Parameter> omitted = new ArrayList<>();
        List<Parameter> parameters = routine.parameters();
        Limits.spend(2L + parameters.size());
        for (int index = 0; index < parameters.size(); index++) {
            String name = parameters.get(index).name();
            if (index < arguments.positional().size()) {
                scope.define(name, arguments.positional().get(index));
            } else if (keywords.containsKey(name)) {
                scope.define(name, keywords.remove(name));
            } else {
                scope.define(name, new Undefined("the parameter '" + name + "' was not provided"));
                omitted.add(parameters.get(index));
            }
        }
        bindSurplus(scope, arguments.skip(parameters.size()).positional(), keywords);
        for (Parameter parameter : omitted) {
            Expression fallback = parameter.fallback();
            if (fallback != null) {
                scope.define(parameter.name(), new Evaluator(scope).evaluate(fallback));
            }
        }
    }

    /** A macro takes a caller, or more arguments than it declares, only if its body reads them. */
    private void bindSurplus(Scope scope, List<@Nullable Object> positional, Map<String, @Nullable Object> keywords) {
        if (routine.implicit().contains("caller")) {
            Object caller = keywords.remove("caller");
            scope.define("caller", caller == null ? new Undefined("there is no caller; use {% call %}") : caller);
        }
        if (routine.implicit().contains("kwargs")) {
            scope.define("kwargs", Limits.hold(keywords));
        } else if (!keywords.isEmpty()) {
            String keyword = keywords.keySet().iterator().next();
            boolean declared = routine.parameters().stream()
                    .anyMatch(parameter -> parameter.name().equals(keyword));
            throw new PartitaException("macro '" + routine.name()
                    + (declared ? "' got two values for '" : "' takes no keyword argument '") + keyword + "'");
        }
        if (routine.implicit().contains("varargs")) {
            scope.define("varargs", Tuple.copyOf(positional));
        } else if (!positional.isEmpty()) {
            throw new PartitaException("macro '" + routine.name() + "' takes not more than "
                    + routine.parameters().size() + " argument(s)");
        }
    }
}
