/** The values that templates compute with, and Python's rules for them. */
@NullMarked
package io.partita.template.value;

import org.jspecify.annotations.NullMarked;
