package io.partita.template.syntax;

import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that has a value. */
public sealed interface Expression {
    int line();

    record Constant(int line, @Nullable Object value) implements Expression {}

    record Name(int line, String name) implements Expression {}

    record ListOf(int line, List<Expression> items) implements Expression {}

    record TupleOf(int line, List<Expression> items) implements Expression {}

    record DictOf(int line, List<Map.Entry<Expression, Expression>> entries) implements Expression {}

    record Attribute(int line, Expression owner, String name) implements Expression {}

    record Item(int line, Expression owner, Expression key) implements Expression {}

    /** {@code owner[start:stop:step]}, where a missing part is the constant None. */
    record Slice(int line, Expression owner, Expression start, Expression stop, Expression step)
            implements Expression {}

    record Call(int line, Expression callee, List<Argument> arguments) implements Expression {}

    record Filtered(int line, Expression subject, Invocation filter) implements Expression {}

    record Tested(int line, Expression subject, Invocation test) implements Expression {}

    record Not(int line, Expression operand) implements Expression {}

    record Signed(int line, boolean negative, Expression operand) implements Expression {}

    record Binary(int line, PyOperator operator, Expression left, Expression right) implements Expression {}

    record Concatenation(int line, List<Expression> parts) implements Expression {}

    record And(int line, Expression left, Expression right) implements Expression {}

    record Or(int line, Expression left, Expression right) implements Expression {}

    /** A chain such as {@code a < b <= c}. */
    record Compared(int line, Expression first, List<Map.Entry<PyComparison, Expression>> rest) implements Expression {}

    record Conditional(
            int line,
            Expression condition,
            Expression chosen,
            @Nullable Expression otherwise) implements Expression {}

    /** A filter or a test, with the arguments that follow its subject. */
    record Invocation(String name, List<Argument> arguments) {}

    /** One argument of a call. {@code name} is empty unless it is a keyword argument. */
    record Argument(Passing passing, String name, Expression value) {}

    /** How an argument is passed. */
    enum Passing {
        POSITIONAL,
        KEYWORD,
        SPREAD_POSITIONAL,
        SPREAD_KEYWORDS
    }
}
