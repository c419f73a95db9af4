package io.partita.api;

/**
 * The names of the CloudWatch metrics that the functions write and the alarms and the dashboard read. Their one
 * dimension, {@code Service}, names the deployment and the function.
 */
public final class PipelineMetrics {
    public static final String NAMESPACE = "Partita";

    public static final String ERRORS = "Errors";
    public static final String ROWS = "Rows";
    public static final String QUERIES = "Queries";
    public static final String BYTES_SCANNED = "BytesScanned";
    public static final String DURATION = "Duration";
    public static final String OPEN_JOURNALS = "OpenJournals";

    private PipelineMetrics() {}

    /** One while the schedule is overdue, and otherwise zero. */
    public static String overdue(String schedule) {
        return "ScheduleOverdue:" + schedule;
    }
}
