package io.partita.template.syntax;

import io.partita.template.syntax.Statement.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses the places where names are introduced: assignment targets and parameter lists. */
record BindingParser(Tokens tokens, ScopeNames names, ExpressionParser expressions) {
    private static final Set<String> CONSTANTS = Set.of("true", "True", "false", "False", "none", "None");

    Assignee target() {
        Assignee first = singleTarget();
        if (!tokens.at(",")) {
            return first;
        }
        List<Assignee> parts = new ArrayList<>(List.of(first));
        while (tokens.skip(",") && !tokens.at(")")) {
            parts.add(singleTarget());
        }
        return new Assignee.Unpacked(parts);
    }

    private Assignee singleTarget() {
        if (tokens.skip("(")) {
            Assignee inner = tokens.nested(this::target);
            tokens.expect(")");
            return inner;
        }
        String name = assignableName();
        return tokens.skip(".") ? new Assignee.Field(name, tokens.name()) : new Assignee.Variable(name);
    }

    String assignableName() {
        if (tokens.at(TokenType.NAME) && CONSTANTS.contains(tokens.current().text())) {
            throw tokens.failure("cannot assign to " + tokens.current().describe());
        }
        return tokens.name();
    }

    List<Parameter> parameters() {
        tokens.expect("(");
        List<Parameter> parameters = tokens.separated(")", this::parameter);
        Set<String> seen = new HashSet<>();
        boolean optional = false;
        for (Parameter parameter : parameters) {
            if (!seen.add(parameter.name())) {
                throw tokens.failure("the parameter '" + parameter.name() + "' is declared twice");
            }
            if (optional && parameter.fallback() == null) {
                throw tokens.failure(
                        "the parameter '" + parameter.name() + "' needs a default, as the one before it has one");
            }
            optional = parameter.fallback() != null;
        }
        return parameters;
    }

    /** Reads a materialization's {@code , adapter='athena'} and the like, which are not parameters, and gives the adapter. */
    String adapter() {
        String adapter = "default";
        while (tokens.skip(",")) {
            String option = tokens.name();
            if (tokens.skip("=")
                    && expressions.expression() instanceof Expression.Constant value
                    && option.equals("adapter")) {
                adapter = String.valueOf(value.value());
            }
        }
        return adapter;
    }

    private Parameter parameter() {
        String name = assignableName();
        names.assign(name);
        if (tokens.skip(":")) {
            typeAnnotation();
        }
        return new Parameter(name, tokens.skip("=") ? expressions.expression() : null);
    }

    private String typeAnnotation() {
        String name = tokens.name();
        if (tokens.skip("[")) {
            tokens.separated("]", () -> tokens.nested(this::typeAnnotation));
        }
        return name;
    }
}
