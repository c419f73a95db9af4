package io.partita.local.athena.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import io.airlift.log.Level;
import io.airlift.log.Logging;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryFailure;
import io.trino.plugin.iceberg.IcebergPlugin;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeId;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.glue.model.TableInput;

/** One Trino server with a Hive and an Iceberg catalog, both of which keep their tables in the local Glue and S3. */
public final class Engine implements AutoCloseable {
    /** The catalog that Iceberg tables are created in. Every other use of them is redirected there by Hive's. */
    public static final String ICEBERG_CATALOG = "iceberg";

    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final CompletableFuture<TestingTrinoServer> server;
    private final URI endpoint;

    /** Completes once the server has started and has all its catalogs. */
    private volatile CompletableFuture<TestingTrinoServer> ready;

    private final IcebergCommits icebergCommits;

    private Engine(CompletableFuture<TestingTrinoServer> server, IcebergCommits icebergCommits, URI endpoint) {
        this.endpoint = endpoint;
        this.ready = server;
        this.icebergCommits = icebergCommits;
        this.server = server;
    }

    /**
     * Returns at once, as Trino needs several seconds to start.
     *
     * @param icebergEntry rewords the Glue entries that the engine stores for Iceberg tables
     */
    public static Engine startInBackground(URI endpoint, Path directory, UnaryOperator<TableInput> icebergEntry) {
        setUpLogging();
        IcebergCommits commits = new IcebergCommits();
        return new Engine(
                CompletableFuture.supplyAsync(
                        () -> start(endpoint, directory, new AthenaIcebergPlugin(commits, icebergEntry)),
                        task -> Thread.ofPlatform()
                                .name("engine-start")
                                .daemon()
                                .start(task)),
                commits,
                endpoint);
    }

    /** Lets later statements read an account's Glue catalog under another name. */
    public synchronized void addGlueCatalog(String name, String account) {
        String iceberg = name + "__" + ICEBERG_CATALOG;
        ready = ready.thenApplyAsync(started -> {
            started.createCatalog(
                    name,
                    "hive",
                    EngineSettings.of(account, EngineSettings.hive(endpoint), "hive.iceberg-catalog-name", iceberg));
            started.createCatalog(
                    iceberg,
                    "iceberg",
                    EngineSettings.of(account, EngineSettings.iceberg(endpoint), "iceberg.hive-catalog-name", name));
            return started;
        });
    }

    public IcebergCommits icebergCommits() {
        return icebergCommits;
    }

    /** Completes once the engine has started, or has failed to; in that case every statement fails and says why. */
    public CompletableFuture<Boolean> started() {
        return server.handle((_, failure) -> failure == null);
    }

    /**
     * Runs a statement in Trino's grammar to its end.
     *
     * @param hiveSettings session properties of the Hive catalog
     * @throws QueryFailure if it fails or is stopped
     */
    public void run(String sql, Map<String, String> hiveSettings, QueryContext context, ResultListener listener) {
        new EngineQuery(server(), context, listener).run(sql, hiveSettings);
    }

    /** The type that the engine spells this way. */
    public Type type(String id) {
        return server().getPlannerContext().getTypeManager().getType(TypeId.of(id));
    }

    /** An engine that is still starting is not waited for: it stops as soon as it has started. */
    @Override
    public void close() {
        CompletableFuture<?> _ = server.thenAccept(started -> {
            try {
                started.close();
            } catch (IOException | RuntimeException e) {
                LOG.warn("The query engine did not stop cleanly", e);
            }
        });
    }

    private TestingTrinoServer server() {
        try {
            return Uninterruptibles.getUninterruptibly(ready);
        } catch (ExecutionException e) {
            throw new QueryFailure(
                    QueryError.system("GENERIC_INTERNAL_ERROR", "The query engine did not start: " + e.getCause()));
        }
    }

    private static TestingTrinoServer start(URI endpoint, Path directory, IcebergPlugin iceberg) {
        try {
            TestingTrinoServer server = TestingTrinoServer.builder()
                    .setProperties(EngineSettings.SERVER)
                    .setBaseDataDir(Optional.of(Files.createDirectories(directory)))
                    .build();
            server.installPlugin(new AthenaHivePlugin());
            server.installPlugin(iceberg);
            server.createCatalog(AthenaCatalog.NAME, "hive", EngineSettings.hive(endpoint));
            server.createCatalog(ICEBERG_CATALOG, "iceberg", EngineSettings.iceberg(endpoint));
            LOG.info("The query engine is ready");
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The query engine did not start", e);
            throw e;
        }
    }

    /** Trino's logging takes over the standard streams when it is first used; the program around it needs them back. */
    private static void setUpLogging() {
        PrintStream out = System.out;
        PrintStream err = System.err;
        Logging logging = Logging.initialize();
        System.setOut(out);
        System.setErr(err);
        for (String library : List.of("io.trino", "io.airlift", "org.apache.iceberg", "org.hibernate")) {
            logging.setLevel(library, Level.WARN);
        }
        // It warns after every commit that there was nothing to clean up.
        logging.setLevel("org.apache.iceberg.BaseTransaction", Level.ERROR);
    }
}
