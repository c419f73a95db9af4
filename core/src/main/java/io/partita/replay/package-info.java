/** A step runs again from its start after every pause and every retry. This package gives it its memory. */
@NullMarked
package io.partita.replay;

import org.jspecify.annotations.NullMarked;
