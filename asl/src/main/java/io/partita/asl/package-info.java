/** A strict interpreter of the Amazon States Language, JSONata only. What it lacks, it refuses. */
@NullMarked
package io.partita.asl;

import org.jspecify.annotations.NullMarked;
