/** Takes a table's entry and partitions in Glue from one state to another, and keeps what others have written. */
@NullMarked
package io.partita.commit;

import org.jspecify.annotations.NullMarked;
