/** Compacts Iceberg tables, and has Athena delete the files that no retained version needs. */
@NullMarked
package io.partita.maintain;

import org.jspecify.annotations.NullMarked;
