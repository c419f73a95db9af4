/** Tables as Glue describes them, whatever their format: types, file formats, locations and folders. */
@NullMarked
package io.partita.catalog;

import org.jspecify.annotations.NullMarked;
