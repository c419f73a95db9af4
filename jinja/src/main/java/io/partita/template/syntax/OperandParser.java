package io.partita.template.syntax;

import io.partita.template.syntax.Expression.Argument;
import io.partita.template.syntax.Expression.Constant;
import io.partita.template.syntax.Expression.Invocation;
import io.partita.template.syntax.Expression.Passing;
import java.util.List;
import java.util.Map;

/** Parses what stands between operators: a literal or a name, with its attributes, calls, filters and tests. */
record OperandParser(Tokens tokens, ScopeNames names, ExpressionParser expressions) {

    Expression operand() {
        Expression result = signed();
        while (true) {
            int line = tokens.line();
            if (tokens.skip("|")) {
                result = new Expression.Filtered(line, result, filter());
            } else if (tokens.skip("is")) {
                boolean negated = tokens.skip("not");
                result = new Expression.Tested(line, result, test());
                result = negated ? new Expression.Not(line, result) : result;
            } else if (tokens.skip("(")) {
                result = new Expression.Call(line, result, arguments());
            } else {
                return result;
            }
        }
    }

    Invocation filter() {
        return new Invocation(dottedName(), tokens.skip("(") ? arguments() : List.of());
    }

    private Invocation test() {
        String name = dottedName();
        if (tokens.skip("(")) {
            return new Invocation(name, arguments());
        }
        boolean takesArgument = switch (tokens.current().type()) {
            case NAME -> !tokens.at("else") && !tokens.at("or") && !tokens.at("and");
            case STRING, INTEGER, FLOAT -> true;
            case OPERATOR -> tokens.at("[") || tokens.at("{");
            case TEXT, PRINT_BEGIN, PRINT_END, TAG_BEGIN, TAG_END, END -> false;
        };
        return new Invocation(
                name, takesArgument ? List.of(new Argument(Passing.POSITIONAL, "", postfix(primary()))) : List.of());
    }

    private String dottedName() {
        StringBuilder name = new StringBuilder(tokens.name());
        while (tokens.skip(".")) {
            name.append('.').append(tokens.name());
        }
        return name.toString();
    }

    private Expression signed() {
        if (tokens.at("-") || tokens.at("+")) {
            Token sign = tokens.next();
            return new Expression.Signed(sign.line(), sign.is("-"), tokens.nested(this::signed));
        }
        return postfix(primary());
    }

    private Expression primary() {
        int line = tokens.line();
        return switch (tokens.current().type()) {
            case NAME -> name(line, tokens.name());
            case STRING -> adjacentStrings(line);
            case INTEGER -> new Constant(line, Literals.integer(tokens.next().text()));
            case FLOAT -> new Constant(line, Double.valueOf(tokens.next().text().replace("_", "")));
            case OPERATOR -> bracketed(line);
            case TEXT, PRINT_BEGIN, PRINT_END, TAG_BEGIN, TAG_END, END -> throw tokens.unexpected("an expression");
        };
    }

    private Expression name(int line, String name) {
        return switch (name) {
            case "true", "True" -> new Constant(line, true);
            case "false", "False" -> new Constant(line, false);
            case "none", "None" -> new Constant(line, null);
            default -> {
                names.read(name);
                yield new Expression.Name(line, name);
            }
        };
    }

    private Expression adjacentStrings(int line) {
        StringBuilder text = new StringBuilder();
        while (tokens.at(TokenType.STRING)) {
            text.append(tokens.next().text());
        }
        return new Constant(line, text.toString());
    }

    private Expression bracketed(int line) {
        if (tokens.skip("[")) {
            return new Expression.ListOf(line, tokens.separated("]", expressions::expression));
        }
        if (tokens.skip("{")) {
            if (tokens.at("{")) {
                throw tokens.failure("'{{' cannot stand inside an expression; leave the inner braces out");
            }
            return new Expression.DictOf(line, tokens.separated("}", this::entry));
        }
        if (!tokens.skip("(")) {
            throw tokens.unexpected("an expression");
        }
        Expression inner = tokens.at(")") ? new Expression.TupleOf(line, List.of()) : expressions.tuple();
        tokens.expect(")");
        return inner;
    }

    private Map.Entry<Expression, Expression> entry() {
        Expression key = expressions.expression();
        tokens.expect(":");
        return Map.entry(key, expressions.expression());
    }

    private Expression postfix(Expression start) {
        Expression result = start;
        while (true) {
            int line = tokens.line();
            if (tokens.skip(".")) {
                result = tokens.at(TokenType.INTEGER)
                        ? new Expression.Item(line, result, primary())
                        : new Expression.Attribute(line, result, tokens.name());
            } else if (tokens.skip("[")) {
                result = subscript(line, result);
                tokens.expect("]");
            } else if (tokens.skip("(")) {
                result = new Expression.Call(line, result, arguments());
            } else {
                return result;
            }
        }
    }

    private Expression subscript(int line, Expression owner) {
        Expression none = new Constant(line, null);
        Expression start = tokens.at(":") ? none : expressions.tuple();
        if (!tokens.skip(":")) {
            return new Expression.Item(line, owner, start);
        }
        Expression stop = tokens.at(":") || tokens.at("]") ? none : expressions.expression();
        Expression step = tokens.skip(":") && !tokens.at("]") ? expressions.expression() : none;
        return new Expression.Slice(line, owner, start, stop, step);
    }

    private List<Argument> arguments() {
        int line = tokens.line();
        List<Argument> arguments = tokens.separated(")", this::argument);
        boolean positionalAllowed = true;
        for (Argument argument : arguments) {
            if (argument.passing() != Passing.POSITIONAL) {
                positionalAllowed = false;
            } else if (!positionalAllowed) {
                throw new SyntaxException(line, "a positional argument cannot follow a keyword or starred one");
            }
        }
        return arguments;
    }

    private Argument argument() {
        if (tokens.skip("*")) {
            return new Argument(Passing.SPREAD_POSITIONAL, "", expressions.expression());
        }
        if (tokens.skip("**")) {
            return new Argument(Passing.SPREAD_KEYWORDS, "", expressions.expression());
        }
        if (tokens.at(TokenType.NAME) && tokens.following().is("=")) {
            String name = tokens.name();
            tokens.next();
            return new Argument(Passing.KEYWORD, name, expressions.expression());
        }
        return new Argument(Passing.POSITIONAL, "", expressions.expression());
    }
}
