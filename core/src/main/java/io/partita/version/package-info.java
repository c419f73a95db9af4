/** What a table holds at one time, in a form that shows later which of its partitions have changed. */
@NullMarked
package io.partita.version;

import org.jspecify.annotations.NullMarked;
