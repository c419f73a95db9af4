/** What the steps hand to each other, and {@link io.partita.table.TableFormat}, which each format implements. */
@NullMarked
package io.partita.table;

import org.jspecify.annotations.NullMarked;
