/** The ports: all that the pipeline needs of the world, and the values that cross them. See {@link io.partita.spi.Ports}. */
@NullMarked
package io.partita.spi;

import org.jspecify.annotations.NullMarked;
