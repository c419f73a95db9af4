package io.partita.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a deployment tells its functions, through their environment.
 *
 * @param bucket holds {@code projects/}, {@code runs/}, {@code journals/}, {@code reports/}, {@code schedules/},
 *     query {@code results/}, {@code scratch/} files, and the {@code data/} of projects that name no location
 * @param project the deployed project bundle, if there is one
 * @param takeover how long after an execution's end its functions may still be running
 * @param maxQueries how many queries one run may have under way
 */
public record StackSettings(
        String bucket,
        String workgroup,
        String stagingDatabase,
        @Nullable String project,
        Duration takeover,
        int maxQueries) {
    /** Leaves room below Athena's smallest default quota, 20. */
    public static final int DEFAULT_MAX_QUERIES = 16;

    private static final String BUCKET = "PARTITA_BUCKET";
    private static final String WORKGROUP = "PARTITA_WORKGROUP";
    private static final String STAGING_DATABASE = "PARTITA_STAGING_DATABASE";
    private static final String PROJECT = "PARTITA_PROJECT";
    private static final String TAKEOVER_SECONDS = "PARTITA_TAKEOVER_SECONDS";
    private static final String MAX_QUERIES = "PARTITA_MAX_QUERIES";

    public static StackSettings fromEnvironment(Map<String, String> environment) {
        UnaryOperator<String> required = name -> requireNonNull(environment.get(name), name + " is not set");
        return new StackSettings(
                required.apply(BUCKET),
                required.apply(WORKGROUP),
                required.apply(STAGING_DATABASE),
                environment.get(PROJECT),
                Duration.ofSeconds(Long.parseLong(required.apply(TAKEOVER_SECONDS))),
                Integer.parseInt(required.apply(MAX_QUERIES)));
    }

    public Map<String, String> toEnvironment() {
        Map<String, String> environment = new TreeMap<>(Map.of(
                BUCKET, bucket,
                WORKGROUP, workgroup,
                STAGING_DATABASE, stagingDatabase,
                TAKEOVER_SECONDS, Long.toString(takeover.toSeconds()),
                MAX_QUERIES, Integer.toString(maxQueries)));
        if (project != null) {
            environment.put(PROJECT, project);
        }
        return environment;
    }
}
