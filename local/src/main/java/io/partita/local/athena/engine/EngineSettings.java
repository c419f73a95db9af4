package io.partita.local.athena.engine;

import com.google.common.collect.ImmutableMap;
import io.partita.api.LocalNames;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.gateway.JsonCall;
import java.net.URI;
import java.util.Map;

/** Trino's configuration: like Athena where that can be seen, and otherwise sized for a laptop. */
final class EngineSettings {
    /** How many partitions, times buckets, one query may write. */
    static final int OPEN_PARTITIONS = 100;

    /** What is first read of a Parquet file. One that is no larger need not be read again for each column. */
    private static final String FOOTER_READ = "4kB";

    static final Map<String, String> SERVER = Map.of(
            "web-ui.enabled", "false",
            "http-server.log.enabled", "false",
            "query.max-execution-time", "30m",
            // Athena's limit is checked earlier. An OPTIMIZE is reworded into a list of all its files.
            "query.max-length", "100000000",
            // Finished queries and their tasks are forgotten within seconds.
            "query.max-history", "1",
            "task.info.max-age", "15s",
            // There is no network to spare, so checksums of pages would only cost time.
            "exchange.data-integrity-verification", "NONE",
            // The request for the next pages acknowledges the last ones anyway.
            "exchange.acknowledge-pages", "false",
            // The Vector API is slow without the optimizing compiler, which jvm.options leaves out.
            "exchange.experimental.vectorized-serde.enabled", "false");

    static final Map<String, String> SESSION = Map.of(
            // The limit on partitions is per writer, so it is exact only with a single one.
            "task_min_writer_count", "1",
            "task_max_writer_count", "1",
            "scale_writers", "false",
            "task_scale_writers_enabled", "false",
            "push_table_write_through_union", "false",
            // On one node, a stage that only spreads rows out is a detour through HTTP.
            "redistribute_writes", "false",
            "use_preferred_write_partitioning", "false",
            "distributed_sort", "false",
            "task_concurrency", "2");

    private EngineSettings() {}

    static Map<String, String> hive(URI endpoint) {
        return common(endpoint)
                .put("hive.metastore", "glue")
                .put("hive.metastore.glue.partitions-segments", "1")
                .put("hive.metastore.glue.threads", "4")
                .put("hive.iceberg-catalog-name", Engine.ICEBERG_CATALOG)
                .put("hive.non-managed-table-writes-enabled", "true")
                .put("hive.max-partitions-per-writers", String.valueOf(OPEN_PARTITIONS))
                .put("hive.recursive-directories", "true")
                .put("hive.ignore-absent-partitions", "true")
                .put("hive.temporary-staging-directory-enabled", "false")
                .put("hive.collect-column-statistics-on-write", "false")
                .put("hive.table-statistics-enabled", "false")
                .put("hive.metastore-stats-cache-ttl", "0s")
                .put("hive.split-loader-concurrency", "4")
                .put("hive.metastore.partition-batch-size.min", "100")
                .put("hive.metastore.partition-batch-size.max", "1000")
                .buildOrThrow();
    }

    static Map<String, String> iceberg(URI endpoint) {
        return common(endpoint)
                .put("iceberg.catalog.type", "glue")
                .put("iceberg.hive-catalog-name", AthenaCatalog.NAME)
                .put("iceberg.max-partitions-per-writer", String.valueOf(OPEN_PARTITIONS))
                .put("iceberg.allowed-extra-properties", "*")
                .put("iceberg.extended-statistics.collect-on-write", "false")
                .put("iceberg.metadata-cache.enabled", "false")
                .put("iceberg.glue.cache-table-metadata", "false")
                .buildOrThrow();
    }

    /** A catalog's settings, for another account's Glue and with another catalog to redirect to. */
    static Map<String, String> of(String account, Map<String, String> own, String redirection, String sibling) {
        return ImmutableMap.<String, String>builder()
                .putAll(own)
                .put("hive.metastore.glue.catalogid", account)
                .put(redirection, sibling)
                .buildKeepingLast();
    }

    private static ImmutableMap.Builder<String, String> common(URI endpoint) {
        return ImmutableMap.<String, String>builder()
                .put("hive.metastore.glue.region", LocalNames.REGION)
                .put("hive.metastore.glue.endpoint-url", endpoint.toString())
                .put("hive.metastore.glue.aws-access-key", JsonCall.ENGINE)
                .put("hive.metastore.glue.aws-secret-key", LocalNames.SECRET_KEY)
                .put("fs.s3.enabled", "true")
                .put("s3.region", LocalNames.REGION)
                .put("s3.endpoint", endpoint.toString())
                .put("s3.aws-access-key", JsonCall.ENGINE)
                .put("s3.aws-secret-key", LocalNames.SECRET_KEY)
                .put("s3.path-style-access", "true")
                // Reading no more than the columns asked for keeps the bytes scanned close to what Athena bills.
                .put("parquet.max-merge-distance", "0B")
                .put("parquet.footer-read-size", FOOTER_READ)
                .put("parquet.small-file-threshold", FOOTER_READ)
                .put("hive.orc.tiny-stripe-threshold", "0B")
                .put("hive.orc.max-merge-distance", "0B")
                .put("parquet.experimental.vectorized-decoding.enabled", "false")
                .put("parquet.writer.validation-percentage", "0");
    }
}
