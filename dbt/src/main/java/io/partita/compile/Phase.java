package io.partita.compile;

import io.partita.project.Settings;

/** A template is rendered twice: first to learn its config and its refs, and then to give its SQL. */
abstract sealed class Phase permits ParsePhase, RunPhase {
    private final Resource resource;
    private final RunContext run;

    Phase(Resource resource, RunContext run) {
        this.resource = resource;
        this.run = run;
    }

    /** The node being rendered, as far as it is known. */
    final Resource resource() {
        return resource;
    }

    final RunContext run() {
        return run;
    }

    /** The value of {@code execute}. */
    final boolean executes() {
        return this instanceof RunPhase;
    }

    abstract RelationValue self();

    abstract RelationValue resolve(Reference reference);

    /** The value of {@code graph}. */
    abstract Object graph();

    /** Notes a call of {@code config()}. Only the first rendering has a use for it. */
    void configure(Settings config) {}

    /** Notes a var or an environment variable that was read. Only the first rendering has a use for it. */
    void read(String input) {}
}
