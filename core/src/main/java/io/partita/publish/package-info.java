/** The steps that publish the staged rows, and the clearing up and reporting after them. */
@NullMarked
package io.partita.publish;

import org.jspecify.annotations.NullMarked;
