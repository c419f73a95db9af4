/** Writes a model's new rows where no reader sees them: in one query, or by way of a spill in batches. */
@NullMarked
package io.partita.table;

import org.jspecify.annotations.NullMarked;
