package io.partita.table;

import io.partita.spi.TableDefinition;

/**
 * What the staged parts add up to.
 *
 * @param target the table that they are written for
 * @param rows counted before the rows were cut into parts
 * @param batched whether the parts are batches, rather than the one result of a CTAS
 */
public record Staging(TableDefinition target, int parts, long rows, boolean batched) {}
