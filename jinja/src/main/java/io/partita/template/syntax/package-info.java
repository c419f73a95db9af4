/** Turns the text of a template into a tree. */
@NullMarked
package io.partita.template.syntax;

import org.jspecify.annotations.NullMarked;
