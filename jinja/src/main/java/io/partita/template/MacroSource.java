package io.partita.template;

import io.partita.template.syntax.Statement;
import io.partita.template.value.TemplateFunction;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A macro, or one of dbt's named blocks, at the top level of a file. */
public record MacroSource(String file, Statement.Define define) {
    /** The tag that opens a definition. */
    public enum Kind {
        MACRO,
        TEST,
        DATA_TEST,
        MATERIALIZATION,
        SNAPSHOT,
        DOCS
    }

    public Kind kind() {
        return Kind.valueOf(define.tag().toUpperCase(Locale.ROOT));
    }

    /** The name as written, with no prefix for its kind. */
    public String name() {
        return define.routine().name();
    }

    /** The adapter that a materialization is for, or {@code default}; null for the other kinds. */
    public @Nullable String adapter() {
        return define.adapter();
    }

    public int line() {
        return define.line();
    }

    /** The text from the opening tag to the closing one, both included. */
    public String source() {
        return define.source();
    }

    /** The text between the tags. That of a docs block is not parsed. */
    public String body() {
        return define.inner();
    }

    /**
     * A function that gives the rendered body, or the value passed to {@code return}. Binding takes constant time.
     * As in dbt, the body sees the globals and nothing else of its file, not even the macros beside it.
     */
    public TemplateFunction bind(Globals globals) {

        return arguments -> new Macro(line(), define.routine(), Scope.root(file, globals)).call(arguments);
    }
}
