package io.partita.compile;

import io.partita.project.Settings;
import io.partita.template.value.Limits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template is rendered twice: first to learn its config and its refs, and then to give its SQL. */
abstract sealed class Phase permits ParsePhase, RunPhase {
    /** The steps that a warehouse call or a printed line costs a template, so that an endless loop meets the limit. */
    static final int STEPS_PER_CALL = 1000;

    private static final int STEPS_PER_LINE = 100;

    private final ParsedNode resource;
    private final RunContext run;

    Phase(ParsedNode resource, RunContext run) {
        this.resource = resource;
        this.run = run;
    }

    /** The node being rendered, as far as it is known. */
    final ParsedNode resource() {
        return resource;
    }

    final RunContext run() {
        return run;
    }

    final void log(String line) {
        Limits.spend((long) STEPS_PER_LINE + line.length());
        run.log().accept(line);
    }

    /** The value of {@code execute}. */
    final boolean executes() {
        return this instanceof RunPhase;
    }

    abstract RelationValue self();

    abstract RelationValue resolve(Reference reference);

    /** The value of {@code graph}. */
    abstract Object graph();

    /** A fresh copy of the node's entry in the manifest, as far as it is known. */
    abstract Map<String, @Nullable Object> entry();

    /** Notes a call of {@code config()}. Only the first rendering has a use for it. */
    void configure(Settings config) {}

    /** Notes a var or an environment variable that was read. Only the first rendering has a use for it. */
    void read(String input) {}

    /** Notes a query that the template ran. */
    void ran(String sql) {}
}
