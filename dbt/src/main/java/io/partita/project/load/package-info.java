/** Reads the files in {@code loads/}, which have the shape of Embulk's configuration. */
@NullMarked
package io.partita.project.load;

import org.jspecify.annotations.NullMarked;
