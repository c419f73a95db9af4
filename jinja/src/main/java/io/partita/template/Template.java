package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.syntax.Parser;
import io.partita.template.syntax.Statement;
import io.partita.template.syntax.Statement.Block;
import io.partita.template.syntax.SyntaxException;
import io.partita.template.value.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed template. It is immutable, and threads may share it. Every failure is a {@link TemplateException}. */
public record Template(String file, int firstLine, Block body) {

    public static Template parse(String file, String source) {
        return parse(file, source, 1);
    }

    /** Parses text that starts at {@code firstLine} of its file. */
    public static Template parse(String file, String source, int firstLine) {
        try {
            return new Template(file, firstLine, Parser.parse(source, firstLine));
        } catch (SyntaxException e) {
            throw new TemplateException(file, e.line(), e.failure());
        } catch (PartitaException e) {
            throw new TemplateException(file, firstLine, e);
        } catch (StackOverflowError _) {
            throw new TemplateException(file, firstLine, Limits.tooDeep());
        }
    }

    public String render(Globals globals) {
        return run(globals).text();
    }

    /**
     * Renders a value in YAML. A template that prints exactly one thing keeps that thing's type, and a string that
     * went through {@code as_bool}, {@code as_number} or {@code as_native} is converted. Anything else is text.
     */
    public @Nullable Object evaluate(Globals globals) {
        NativeGlobals nativeGlobals = new NativeGlobals(globals);
        Object value = run(nativeGlobals).value();
        try {
            return nativeGlobals.convert(value);
        } catch (PartitaException e) {
            throw new TemplateException(file, firstLine, e);
        }
    }

    /** The top-level definitions, in the order of the file. */
    public List<MacroSource> macros() {
        return body.statements().stream()
                .filter(Statement.Define.class::isInstance)
                .map(statement -> new MacroSource(file, (Statement.Define) statement))
                .toList();
    }

    private Printout run(Globals globals) {
        BlockRunner interpreter = new BlockRunner(Scope.root(file, globals).inner(body), new Printout());
        try {
            interpreter.runNested(firstLine, () -> interpreter.run(body.statements()));
        } catch (Return e) {
            throw new TemplateException(
                    file, e.line(), new PartitaException("return() can only be used inside a macro"));
        }
        return interpreter.output();
    }
}
