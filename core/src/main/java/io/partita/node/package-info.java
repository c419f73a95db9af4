/** The steps of a model execution that read the project: rendering, hooks, tests and seeds. */
@NullMarked
package io.partita.node;

import org.jspecify.annotations.NullMarked;
