/** Foresees what a build would do to a table, by the rules that the build follows, and changes nothing. */
@NullMarked
package io.partita.preview;

import org.jspecify.annotations.NullMarked;
