/** Iceberg tables: how their rows are staged, planned for and committed. */
@NullMarked
package io.partita.iceberg;

import org.jspecify.annotations.NullMarked;
