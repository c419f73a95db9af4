/** The steps that write the new rows beside the table. They leave all that depends on its format to that format. */
@NullMarked
package io.partita.stage;

import org.jspecify.annotations.NullMarked;
