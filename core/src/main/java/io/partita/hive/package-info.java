/** The rules of Hive tables on Athena: types, file formats, locations and schema changes. */
@NullMarked
package io.partita.hive;

import org.jspecify.annotations.NullMarked;
