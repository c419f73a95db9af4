/** Reads a seed's CSV file into typed columns, as dbt does but with no silent loss. */
@NullMarked
package io.partita.seed;

import org.jspecify.annotations.NullMarked;
