package io.partita.template;

import io.partita.template.syntax.Statement;
import io.partita.template.value.TemplateFunction;
import java.util.Locale;

/** A macro, or one of dbt's named blocks, at the top level of a file. */
public final class Definition {
    /** The tag that opens a definition. */
    public enum Kind {
        MACRO,
        TEST,
        DATA_TEST,
        MATERIALIZATION,
        SNAPSHOT,
        DOCS
    }

    private final String file;
    private final Statement.Define define;
    private final Kind kind;

    Definition(String file, Statement.Define define) {
        this.file = file;
        this.define = define;
        this.kind = Kind.valueOf(define.tag().toUpperCase(Locale.ROOT));
    }

    public Kind kind() {
        return kind;
    }

    /** The name as written, with no prefix for its kind. */
    public String name() {
        return define.routine().name();
    }

    public String file() {
        return file;
    }

    public int line() {
        return define.line();
    }

    /** The text from the opening tag to the closing one, both included. */
    public String source() {
        return define.source();
    }

    /** The text between the tags. That of a docs block is not parsed until it is called. */
    public String body() {
        return define.inner();
    }

    /**
     * A function that gives the rendered body, or the value passed to {@code return}. Binding takes constant time.
     * As in dbt, the body sees the globals and nothing else of its file, not even the macros beside it.
     */
    public TemplateFunction bind(Globals globals) {
        if (kind == Kind.DOCS) {
            return _ -> Template.parse(file, body(), line()).render(globals);
        }
        return arguments -> new Macro(line(), define.routine(), Scope.root(file, globals)).call(arguments);
    }
}
