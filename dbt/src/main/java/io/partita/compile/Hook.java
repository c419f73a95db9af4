package io.partita.compile;

import java.util.function.Supplier;

/**
 * A pre-hook or a post-hook. As in dbt, it is rendered only when its turn comes, and so sees what those before it did.
 *
 * @param template the hook as it was written
 * @param sql renders it, which runs the queries that it asks for
 */
public record Hook(String template, Supplier<String> sql) {
    /** Its SQL, rendered anew. */
    String render() {
        return sql.get();
    }
}
