/** Makes staged rows live by moving pointers, undoes that, and clears away what is no longer needed. */
@NullMarked
package io.partita.publish;

import org.jspecify.annotations.NullMarked;
