/** Puts the steps together from the ports, one for each Lambda. Start reading here. */
@NullMarked
package io.partita.pipeline;

import org.jspecify.annotations.NullMarked;
