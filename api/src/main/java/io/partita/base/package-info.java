/** Values and errors that every other package uses. */
@NullMarked
package io.partita.base;

import org.jspecify.annotations.NullMarked;
