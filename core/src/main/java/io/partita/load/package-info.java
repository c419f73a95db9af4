/** The steps that put a load's files in front of the pipeline: plan, read in parallel, gather. */
@NullMarked
package io.partita.load;

import org.jspecify.annotations.NullMarked;
