package io.partita.compile;

/**
 * The queries of one data test.
 *
 * @param verdictSql gives one row: {@code failures} (bigint), {@code should_warn} and {@code should_error} (booleans)
 * @param sampleSql gives at most five failing rows
 */
public record CompiledTest(String verdictSql, String sampleSql) {}
