package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.builtin.Builtins;
import io.partita.template.builtin.Lookup;
import io.partita.template.syntax.Expression;
import io.partita.template.syntax.Expression.Argument;
import io.partita.template.syntax.Expression.Invocation;
import io.partita.template.value.Arguments;
import io.partita.template.value.Keys;
import io.partita.template.value.Limits;
import io.partita.template.value.Numbers;
import io.partita.template.value.Operand;
import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Sequences;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes the value of expressions in one scope. */
record Evaluator(Scope scope) {
    @Nullable
    Object evaluate(Expression expression) {
        try {
            Limits.spend(1);
            return compute(expression);
        } catch (PartitaException e) {
            throw scope.failure(expression.line(), e);
        }
    }

    boolean holds(Expression condition) {
        return Values.truthy(evaluate(condition));
    }

    private @Nullable Object compute(Expression expression) {
        return switch (expression) {
            case Expression.Constant constant -> constant.value();
            case Expression.Name name -> scope.lookup(name.name());
            case Expression.ListOf list -> evaluateAll(list.items());
            case Expression.TupleOf tuple -> Tuple.copyOf(evaluateAll(tuple.items()));
            case Expression.DictOf dict -> dict(dict);
            case Expression.Attribute attribute -> attribute(attribute);
            case Expression.Item item -> item(item);
            case Expression.Slice slice -> slice(slice);
            case Expression.Call call -> call(call, null);
            case Expression.Filtered filtered -> filter(evaluate(filtered.subject()), filtered.filter());
            case Expression.Tested tested ->
                Builtins.test(
                        tested.test().name(),
                        evaluate(tested.subject()),
                        arguments(tested.test().arguments()));
            case Expression.Not not -> !holds(not.operand());
            case Expression.Signed signed -> signed(signed);
            case Expression.Binary binary ->
                Limits.charge(binary.operator().apply(evaluate(binary.left()), evaluate(binary.right())));
            case Expression.Concatenation concatenation -> Limits.hold(concatenate(concatenation.parts()));
            case Expression.And and -> {
                Object left = evaluate(and.left());
                yield Values.truthy(left) ? evaluate(and.right()) : left;
            }
            case Expression.Or or -> {
                Object left = evaluate(or.left());
                yield Values.truthy(left) ? left : evaluate(or.right());
            }
            case Expression.Compared compared -> compare(compared);
            case Expression.Conditional conditional -> choose(conditional);
        };
    }

    @Nullable
    Object filter(@Nullable Object subject, Invocation filter) {
        Object result = Builtins.filter(filter.name(), subject, arguments(filter.arguments()));
        return scope.globals() instanceof NativeGlobals globals ? globals.filtered(filter.name(), result) : result;
    }

    /** Makes a call, passing the body of a call block as {@code caller} if there is one. */
    @Nullable
    Object call(Expression.Call call, @Nullable TemplateFunction caller) {
        Object callee = evaluate(call.callee());
        Arguments arguments = arguments(call.arguments());
        if (tolerates(callee)) {
            return callee;
        }
        Values.requireDefined(callee);
        if (!(callee instanceof TemplateFunction function)) {
            throw new PartitaException(
                    describe(call.callee()) + " is a " + Values.typeName(callee) + ", which cannot be called");
        }
        if (caller != null) {
            arguments.keywords().put("caller", caller);
        }
        try {
            Limits.spend(2);
            return Limits.charge(function.call(arguments));
        } catch (TemplateException e) {
            throw e.calledFrom(describe(call.callee()), scope.file(), call.line());
        } catch (Return e) {
            throw e.leaving(call.line());
        }
    }

    private static String describe(Expression callee) {
        return switch (callee) {
            case Expression.Name name -> name.name();
            case Expression.Attribute attribute -> describe(attribute.owner()) + "." + attribute.name();
            case Expression.Call call -> describe(call.callee()) + "(...)";
            default -> "(...)";
        };
    }

    private Arguments arguments(List<Argument> written) {
        Arguments arguments = new Arguments(new ArrayList<>(), new LinkedHashMap<>());
        for (Argument argument : written) {
            Object value = evaluate(argument.value());
            switch (argument.passing()) {
                case POSITIONAL -> arguments.positional().add(Limits.hold(value));
                case SPREAD_POSITIONAL -> arguments.positional().addAll(Values.elements(value));
                case KEYWORD -> addKeyword(arguments, argument.name(), value);
                case SPREAD_KEYWORDS ->
                    Builtins.entries(tolerates(value) ? Map.of() : value)
                            .forEach((name, element) -> addKeyword(arguments, name, element));
            }
        }
        return arguments;
    }

    private static void addKeyword(Arguments arguments, @Nullable Object name, @Nullable Object value) {
        if (!(name instanceof String keyword)) {
            throw new PartitaException("the keys after ** must be strings, not " + Values.typeName(name));
        }
        if (arguments.keywords().containsKey(keyword)) {
            throw new PartitaException("the keyword argument '" + keyword + "' is given twice");
        }
        arguments.keywords().put(keyword, Limits.hold(value));
    }

    private boolean tolerates(@Nullable Object value) {
        return value instanceof Undefined && scope.globals().lenient();
    }

    private @Nullable Object attribute(Expression.Attribute attribute) {
        Object owner = evaluate(attribute.owner());
        return tolerates(owner) ? owner : Lookup.attribute(owner, attribute.name());
    }

    private @Nullable Object item(Expression.Item item) {
        Object owner = evaluate(item.owner());
        Object key = evaluate(item.key());
        return tolerates(owner) ? owner : Lookup.item(owner, key);
    }

    private @Nullable Object slice(Expression.Slice slice) {
        Object owner = evaluate(slice.owner());
        return tolerates(owner)
                ? owner
                : Limits.charge(Sequences.slice(
                        owner, evaluate(slice.start()), evaluate(slice.stop()), evaluate(slice.step())));
    }

    private List<@Nullable Object> evaluateAll(List<Expression> expressions) {
        List<@Nullable Object> values = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> values.add(Limits.hold(evaluate(expression))));
        return Limits.hold(values);
    }

    private Object dict(Expression.DictOf dict) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        dict.entries().forEach(entry -> Keys.put(map, evaluate(entry.getKey()), evaluate(entry.getValue())));
        return map;
    }

    private Object signed(Expression.Signed signed) {
        Object operand = evaluate(signed.operand());
        if (operand instanceof Operand) {
            return PyOperator.MULTIPLY.apply(operand, signed.negative() ? -1L : 1L);
        }
        return signed.negative() ? Numbers.negate(operand) : Numbers.plus(operand);
    }

    private String concatenate(List<Expression> parts) {
        Printout output = new Printout();
        evaluateAll(parts).forEach(output::print);
        return output.text();
    }

    private boolean compare(Expression.Compared compared) {
        Object left = evaluate(compared.first());
        for (Map.Entry<PyComparison, Expression> step : compared.rest()) {
            Object right = evaluate(step.getValue());
            if (!step.getKey().holds(left, right)) {
                return false;
            }
            left = right;
        }
        return true;
    }

    private @Nullable Object choose(Expression.Conditional conditional) {
        Expression chosen = holds(conditional.condition()) ? conditional.chosen() : conditional.otherwise();
        return chosen == null ? new Undefined("the condition is false, and there is no 'else'") : evaluate(chosen);
    }
}
