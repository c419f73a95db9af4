/** Renders a dbt project's templates: first to find its graph, then to produce SQL. */
@NullMarked
package io.partita.compile;

import org.jspecify.annotations.NullMarked;
