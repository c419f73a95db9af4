/** A run's page: the detail that it is drawn from, and its HTML. The page has no script, and refers to no other file. */
@NullMarked
package io.partita.report;

import org.jspecify.annotations.NullMarked;
