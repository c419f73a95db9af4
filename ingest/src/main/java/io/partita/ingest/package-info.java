/**
 * Reads CSV and JSON files into typed rows. A file gives the table that its author meant, or a message that names the
 * place and the cause.
 */
@NullMarked
package io.partita.ingest;

import org.jspecify.annotations.NullMarked;
