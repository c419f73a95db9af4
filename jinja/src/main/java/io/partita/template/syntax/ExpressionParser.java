package io.partita.template.syntax;

import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses operators by Jinja's precedence, in which {@code ~} binds tighter than {@code +} and filters tightest. */
final class ExpressionParser {
    private static final List<PyOperator> SUMS = List.of(PyOperator.ADD, PyOperator.SUBTRACT);
    private static final List<PyOperator> PRODUCTS =
            List.of(PyOperator.MULTIPLY, PyOperator.DIVIDE, PyOperator.FLOOR_DIVIDE, PyOperator.MODULO);

    private final Tokens tokens;
    private final OperandParser operands;

    ExpressionParser(Tokens tokens, ScopeNames names) {
        this.tokens = tokens;
        this.operands = new OperandParser(tokens, names, this);
    }

    Expression expression() {
        return tokens.nested(this::conditional);
    }

    /** An expression, or a tuple without brackets. */
    Expression tuple() {
        return tupleOf(this::expression);
    }

    /** As {@link #tuple}, but leaves a following {@code if} to the statement. */
    Expression tupleBeforeIf() {
        return tupleOf(this::or);
    }

    Expression.Invocation filter() {
        return operands.filter();
    }

    private Expression tupleOf(Supplier<Expression> item) {
        Expression first = item.get();
        if (!tokens.at(",")) {
            return first;
        }
        List<Expression> items = new ArrayList<>(List.of(first));
        while (tokens.skip(",")
                && !tokens.at(TokenType.PRINT_END)
                && !tokens.at(TokenType.TAG_END)
                && !tokens.at(")")) {
            items.add(item.get());
        }
        return new Expression.TupleOf(first.line(), items);
    }

    private Expression conditional() {
        Expression result = or();
        while (tokens.skip("if")) {
            Expression condition = or();
            result = new Expression.Conditional(
                    result.line(), condition, result, tokens.skip("else") ? expression() : null);
        }
        return result;
    }

    private Expression or() {
        Expression result = and();
        while (tokens.skip("or")) {
            result = new Expression.Or(tokens.line(), result, and());
        }
        return result;
    }

    private Expression and() {
        Expression result = not();
        while (tokens.skip("and")) {
            result = new Expression.And(tokens.line(), result, not());
        }
        return result;
    }

    private Expression not() {
        return tokens.skip("not") ? new Expression.Not(tokens.line(), tokens.nested(this::not)) : comparisons();
    }

    private Expression comparisons() {
        Expression first = sum();
        List<Map.Entry<PyComparison, Expression>> rest = new ArrayList<>();
        for (PyComparison comparison = comparison(); comparison != null; comparison = comparison()) {
            rest.add(Map.entry(comparison, sum()));
        }
        return rest.isEmpty() ? first : new Expression.Compared(first.line(), first, rest);
    }

    private @Nullable PyComparison comparison() {
        if (tokens.at("not") && tokens.following().is("in")) {
            tokens.next();
            tokens.next();
            return PyComparison.NOT_IN;
        }
        for (PyComparison comparison : PyComparison.values()) {
            if (tokens.skip(comparison.symbol())) {
                return comparison;
            }
        }
        return null;
    }

    private Expression sum() {
        return binary(SUMS, this::concatenation);
    }

    private Expression concatenation() {
        Expression first = product();
        if (!tokens.at("~")) {
            return first;
        }
        List<Expression> parts = new ArrayList<>(List.of(first));
        while (tokens.skip("~")) {
            parts.add(product());
        }
        return new Expression.Concatenation(first.line(), parts);
    }

    private Expression product() {
        return binary(PRODUCTS, () -> binary(List.of(PyOperator.POWER), operands::operand));
    }

    private Expression binary(List<PyOperator> operators, Supplier<Expression> operand) {
        Expression result = operand.get();
        for (PyOperator operator = oneOf(operators); operator != null; operator = oneOf(operators)) {
            result = new Expression.Binary(tokens.line(), operator, result, operand.get());
        }
        return result;
    }

    private @Nullable PyOperator oneOf(List<PyOperator> operators) {
        for (PyOperator operator : operators) {
            if (tokens.skip(operator.symbol())) {
                return operator;
            }
        }
        return null;
    }
}
