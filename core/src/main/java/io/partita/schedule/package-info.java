/** The steps of a project execution: planning it, handing out its models in order, and reporting. */
@NullMarked
package io.partita.schedule;

import org.jspecify.annotations.NullMarked;
