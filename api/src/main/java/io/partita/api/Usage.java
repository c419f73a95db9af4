package io.partita.api;

/**
 * What a run asked of Athena.
 *
 * @param queries every query started, failed ones too
 * @param bytesScanned by the queries that Athena bills, which leaves out failed ones
 * @param estimatedCostUsd at $5 a TB, with each billed query rounded up to a MB and to the 10 MB minimum
 */
public record Usage(int queries, long bytesScanned, double estimatedCostUsd) {
    public static final Usage NONE = new Usage(0, 0, 0);

    private static final long MEGABYTE = 1L << 20;
    private static final long MINIMUM_MEGABYTES = 10;
    private static final double USD_PER_MEGABYTE = 5.0 / (1L << 20);

    public static Usage ofFreeQuery() {
        return new Usage(1, 0, 0);
    }

    public static Usage ofBilledQuery(long bytesScanned) {
        long megabytes = Math.max(MINIMUM_MEGABYTES, Math.ceilDiv(bytesScanned, MEGABYTE));
        return new Usage(1, bytesScanned, megabytes * USD_PER_MEGABYTE);
    }

    public Usage plus(Usage other) {
        return new Usage(
                queries + other.queries, bytesScanned + other.bytesScanned, estimatedCostUsd + other.estimatedCostUsd);
    }
}
