package io.partita.compile;

import io.partita.project.Settings;

/** What differs between a template's two renderings: the first learns its config and refs, the second gives SQL. */
interface Phase {
    /** The value of {@code execute}. */
    boolean executes();

    /** The node being rendered, as far as it is known. */
    Resource resource();

    RunContext run();

    RelationValue self();

    RelationValue resolve(Reference reference);

    void configure(Settings config);

    /** Notes a var or environment variable that was read. */
    void read(String input);

    /** The value of {@code graph}. */
    Object graph();
}
