package io.partita.project;

import java.util.List;

/**
 * A constraint of an enforced contract, which the table must meet for a run to publish.
 *
 * @param label what messages call it
 * @param columns in lower case, without quotes; a check may have none
 * @param expression the user's SQL for a check; otherwise empty
 */
public record Constraint(Kind kind, String label, List<String> columns, String expression) {
    /** A primary key is a {@code NOT_NULL} and a {@code UNIQUE}. */
    public enum Kind {
        NOT_NULL,
        UNIQUE,
        CHECK
    }

    public Constraint {
        columns = List.copyOf(columns);
    }
}
