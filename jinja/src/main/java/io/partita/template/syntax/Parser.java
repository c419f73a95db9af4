package io.partita.template.syntax;

import io.partita.template.syntax.Expression.Invocation;
import io.partita.template.syntax.Statement.Block;
import io.partita.template.syntax.Statement.Parameter;
import io.partita.template.syntax.Statement.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses the statements of a template. */
public final class Parser {
    private final String source;
    private final Tokens tokens;
    private final ScopeNames names = new ScopeNames();
    private final ExpressionParser expressions;
    private final BindingParser bindings;
    private boolean insideLoop;

    private Parser(String source, int firstLine) {
        this.source = source;
        this.tokens = new Tokens(Lexer.tokenize(source, firstLine));
        this.expressions = new ExpressionParser(tokens, names);
        this.bindings = new BindingParser(tokens, names, expressions);
    }

    /** As in Jinja, every line ending becomes a line feed, and one at the very end is dropped. */
    public static Block parse(String source, int firstLine) {
        String unified = source.replace("\r\n", "\n").replace('\r', '\n');
        Parser parser =
                new Parser(unified.endsWith("\n") ? unified.substring(0, unified.length() - 1) : unified, firstLine);
        return parser.names.scope(() -> parser.statements(List.of()));
    }

    private List<Statement> statements(List<String> closers) {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at(TokenType.END)
                && !(tokens.at(TokenType.TAG_BEGIN) && closers.stream().anyMatch(tokens.following()::is))) {
            Token token = tokens.next();
            if (token.type() == TokenType.TEXT) {
                statements.add(new Statement.Verbatim(token.line(), token.text()));
            } else if (token.type() == TokenType.PRINT_BEGIN) {
                statements.add(new Statement.Print(token.line(), expressions.tuple()));
                tokens.expect(TokenType.PRINT_END, "'}}'");
            } else {
                statements.add(tokens.nested(() -> tag(token, closers)));
                tokens.expect(TokenType.TAG_END, "'%}'");
            }
        }
        return statements;
    }

    /** Reads from the end of a tag up to and including the name of one of {@code closers}. */
    private List<Statement> body(int line, String... closers) {
        tokens.skip(":");
        tokens.expect(TokenType.TAG_END, "'%}'");
        List<Statement> statements = statements(List.of(closers));
        if (tokens.at(TokenType.END)) {
            throw new SyntaxException(line, "the block is never closed with {% " + closers[0] + " %}");
        }
        tokens.next();
        tokens.next();
        return statements;
    }

    private Statement tag(Token opening, List<String> closers) {
        int line = opening.line();
        String tag = tokens.expect(TokenType.NAME, "the name of a tag").text();
        return switch (tag) {
            case "if" -> names.branch(() -> conditional(line));
            case "for" -> loop(line);
            case "set" -> assignment(line);
            case "do" -> new Statement.Do(line, expressions.tuple());
            case "print" -> new Statement.Print(line, expressions.expression());
            case "break", "continue" -> loopControl(line, tag);
            case "filter" -> filterBlock(line);
            case "with" -> with(line);
            case "call" -> callBlock(line);
            case "macro", "test", "data_test", "materialization", "snapshot", "docs" -> definition(opening, tag);
            case "include", "import", "from", "extends", "block", "autoescape" ->
                throw new SyntaxException(line, "the tag '" + tag + "' is not supported; share code through macros");
            default ->
                throw new SyntaxException(
                        line,
                        "unexpected tag '" + tag + "'"
                                + (closers.isEmpty()
                                        ? ""
                                        : "; the open block ends with {% " + closers.getFirst() + " %}"));
        };
    }

    private Statement conditional(int line) {
        List<Statement.Branch> branches = new ArrayList<>();
        do {
            branches.add(new Statement.Branch(expressions.tupleBeforeIf(), body(line, "endif", "elif", "else")));
        } while (tokens.previous().is("elif"));
        return new Statement.If(line, branches, tokens.previous().is("else") ? body(line, "endif") : List.of());
    }

    private Statement loop(int line) {
        Assignee target = bindings.target();
        tokens.expect("in");
        Expression source = expressions.tupleBeforeIf();
        Expression filter = tokens.skip("if") ? names.apart(expressions::expression) : null;
        boolean recursive = tokens.skip("recursive");
        boolean outerLoop = insideLoop;
        insideLoop = true;
        Block body = names.scope(() -> body(line, "endfor", "else"));
        insideLoop = outerLoop && !recursive;
        Block otherwise = names.scope(() -> tokens.previous().is("else") ? body(line, "endfor") : List.of());
        insideLoop = outerLoop;
        return new Statement.For(line, target, source, filter, recursive, body, otherwise);
    }

    private Statement loopControl(int line, String tag) {
        if (!insideLoop) {
            throw new SyntaxException(line, "'" + tag + "' stands outside a loop");
        }
        return tag.equals("break") ? new Statement.Break(line) : new Statement.Continue(line);
    }

    private Statement assignment(int line) {
        Assignee target = bindings.target();
        Statement statement = tokens.skip("=")
                ? new Statement.Assign(line, target, expressions.tuple())
                : new Statement.Capture(
                        line, target, names.apart(this::pipedFilters), names.scope(() -> body(line, "endset")));
        names.assign(target);
        return statement;
    }

    private Statement filterBlock(int line) {
        List<Invocation> filters = new ArrayList<>(List.of(expressions.filter()));
        filters.addAll(pipedFilters());
        return new Statement.Capture(line, null, filters, names.scope(() -> body(line, "endfilter")));
    }

    private List<Invocation> pipedFilters() {
        List<Invocation> filters = new ArrayList<>();
        while (tokens.skip("|")) {
            filters.add(expressions.filter());
        }
        return filters;
    }

    private Statement with(int line) {
        List<Statement.Assign> assignments = new ArrayList<>();
        while (!tokens.at(TokenType.TAG_END)) {
            if (!assignments.isEmpty()) {
                tokens.expect(",");
            }
            Assignee target = bindings.target();
            tokens.expect("=");
            assignments.add(new Statement.Assign(line, target, expressions.expression()));
        }
        return new Statement.With(line, assignments, names.scope(() -> body(line, "endwith")));
    }

    private Statement callBlock(int line) {
        Map<String, Boolean> mentions = new HashMap<>();
        List<Parameter> parameters = tokens.at("(") ? names.within(mentions, bindings::parameters) : List.of();
        if (!(expressions.expression() instanceof Expression.Call call)) {
            throw new SyntaxException(line, "'call' needs a call, such as {% call my_macro() %}");
        }
        return new Statement.CallBlock(line, call, routine(line, "caller", parameters, mentions, "endcall"));
    }

    private Statement definition(Token opening, String tag) {
        String name = bindings.assignableName();
        Map<String, Boolean> mentions = new HashMap<>();
        List<Parameter> parameters = List.of();
        String adapter = tag.equals("materialization") ? bindings.adapter() : null;
        if (adapter == null && !tag.equals("snapshot") && !tag.equals("docs")) {
            parameters = names.within(mentions, bindings::parameters);
        }
        int innerStart = (tokens.at(":") ? tokens.following() : tokens.current()).end();
        Routine routine = routine(opening.line(), name, parameters, mentions, "end" + tag);
        if (tag.equals("macro")) {
            names.assign(name);
        }
        int end = tokens.current().end();
        String inner = source.substring(
                innerStart, source.lastIndexOf("{%", tokens.previous().start()));
        return new Statement.Define(
                opening.line(), tag, routine, source.substring(opening.start(), end), inner, adapter);
    }

    private Routine routine(
            int line, String name, List<Parameter> parameters, Map<String, Boolean> mentions, String closer) {
        boolean outerLoop = insideLoop;
        insideLoop = false;
        int mark = names.mark();
        Block body = new Block(names.within(mentions, () -> body(line, closer)), mentions);
        insideLoop = outerLoop;
        Set<String> implicit = new HashSet<>(names.implicitSince(mark));
        parameters.forEach(parameter -> implicit.remove(parameter.name()));
        return new Routine(name, parameters, implicit, body);
    }
}
