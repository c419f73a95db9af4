/** Hive tables and views: how their rows are staged, planned for and published. */
@NullMarked
package io.partita.hive;

import org.jspecify.annotations.NullMarked;
