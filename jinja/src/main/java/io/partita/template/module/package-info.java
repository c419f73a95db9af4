/** The parts of Python's library that templates may be given. */
@NullMarked
package io.partita.template.module;

import org.jspecify.annotations.NullMarked;
