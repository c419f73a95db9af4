/** Iceberg's metadata, types and SQL. */
@NullMarked
package io.partita.iceberg;

import org.jspecify.annotations.NullMarked;
