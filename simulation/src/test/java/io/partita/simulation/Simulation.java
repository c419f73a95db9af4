package io.partita.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.fake.Change;
import io.partita.fake.FakeAws;
import io.partita.project.ProjectBundle;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.sweep.Mishap;
import io.partita.sweep.Testbed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A project and a whole stack in memory. Runs start as a schedule starts them, with no command line. */
public final class Simulation implements Testbed {
    private static final Map<String, String> ENVIRONMENT = Map.of("DBT_ENV_SECRET_OF_PROFILE", "hushhush");
    private static final TableName TABLE = new TableName("shop-db", "m");
    private static final S3Path ROOT = new S3Path("lake", "shop");
    private static final Map<Map<String, String>, byte[]> BUNDLES = new ConcurrentHashMap<>();

    public final FakeAws aws = new FakeAws();

    private final Lambdas lambdas = new Lambdas(aws, this::strike);
    private final Machines machines = new Machines(aws, lambdas, this::entering);
    private final Map<String, String> files = new HashMap<>();
    private final List<Watcher> watchers = new ArrayList<>();
    private final Set<Object> entered = new HashSet<>();
    private boolean stopsInEachExecution;

    /** Null while no run is to go wrong. */
    private volatile Strike strike;

    private volatile Consumer<Change> beforeChange = _ -> {};
    private volatile Consumer<String> onState = _ -> {};

    public Simulation() {
        aws.catalog.createDatabaseIfAbsent(TABLE.database());
        aws.calls.intercept(this::carryOut);
        aws.calls.afterEachChange(() -> {
            if (strike != null) {
                strike.changed();
            }
        });
        write("dbt_project.yml", "name: shop\nconfig-version: 2\nprofile: shop\n");
        write("profiles.yml", """
                shop:
                  target: dev
                  outputs:
                    dev: {type: athena, database: awsdatacatalog, schema: %s, threads: 4, region_name: us-east-1, s3_data_dir: "%s"}
                """.formatted(TABLE.database(), ROOT.resolve("data")));
    }

    @Override
    public ObjectStore store() {
        return aws.store;
    }

    @Override
    public Catalog catalog() {
        return aws.catalog;
    }

    @Override
    public TableName table() {
        return TABLE;
    }

    @Override
    public S3Path root() {
        return ROOT;
    }

    @Override
    public void write(String file, String text) {
        files.put(file, text);
    }

    @Override
    public Ended run(RunRequest request) {
        aws.clock.sleep(Duration.ofSeconds(1));
        entered.clear();
        ObjectNode input = Json.MAPPER.valueToTree(request);
        JsonNode ended = machines.runProject(input.put("project", upload().toString()));
        if (strike != null) {
            strike.end();
        }
        lambdas.requireNoBreakdown();
        RunReport report = aws.store
                .findJson(
                        RunReport.locationOf(
                                FakeAws.SETTINGS.bucket(), ended.path("Name").asText()),
                        RunReport.class)
                .orElse(null);
        return new Ended(ended.has("Output"), report, ended.toString());
    }

    @Override
    public Suffered run(RunRequest request, Mishap mishap) {
        strike = new Strike(mishap, aws.queries);
        try {
            return new Suffered(run(request), strike.hasStruck());
        } finally {
            strike = null;
        }
    }

    @Override
    public <T> T watching(Watcher watcher, Supplier<T> work) {
        watchers.add(watcher);
        try {
            return work.get();
        } finally {
            watchers.remove(watcher);
        }
    }

    @Override
    public List<String> sql(String statement) {
        return aws.queries.run(statement, TABLE.database()).rows().stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }

    @Override
    public Set<TableName> stagingTables() {
        return aws.catalog.tables(FakeAws.SETTINGS.stagingDatabase(), "").keySet();
    }

    @Override
    public boolean letPass(Duration time) {
        aws.clock.sleep(time);
        return true;
    }

    /** Runs some work while each change is first shown to a fault, which may throw in its place. */
    <T> T before(Consumer<Change> fault, Supplier<T> work) {
        beforeChange = fault;
        try {
            return work.get();
        } finally {
            beforeChange = _ -> {};
        }
    }

    /** Runs some work, and acts once as it enters a state, which it must. */
    <T> T onEntering(String state, Runnable act, Supplier<T> work) {
        AtomicBoolean due = new AtomicBoolean(true);
        onState = entering -> {
            if (entering.equals(state) && due.getAndSet(false)) {
                act.run();
            }
        };
        T result = work.get();
        assertThat(due).as("%s was not entered", state).isFalse();
        return result;
    }

    /** Otherwise a state counts as a position only in the first execution that enters it. */
    Simulation stoppingInEachExecution() {
        stopsInEachExecution = true;
        return this;
    }

    private Strike strike() {
        return strike;
    }

    private void carryOut(Change change) {
        beforeChange.accept(change);
        try {
            if (strike == null) {
                change.carryOut();
            } else {
                strike.carryOut(change);
            }
        } finally {
            watchers.forEach(watcher -> watcher.changed(change.operation(), change.target()));
        }
        // An execution can also be stopped while a step waits for a query or a job.
        if (change.operation().matches("StartQueryExecution|InsertJob")) {
            entering(machines.calling(), "query " + entered.size());
        }
    }

    private synchronized void entering(Machines.Execution execution, String state) {
        onState.accept(state);
        // A Choice does nothing, so a stop before it is a stop before the state that it chooses.
        boolean isChoice = state.endsWith("?") || state.equals("Next step");
        if (!isChoice && entered.add(List.of(stopsInEachExecution ? execution : execution.machineArn(), state))) {
            watchers.forEach(Watcher::entered);
            if (strike != null) {
                strike.entering(execution);
            }
        }
    }

    private S3Path upload() {
        byte[] zip = BUNDLES.computeIfAbsent(Map.copyOf(files), Simulation::packed);
        S3Path path = new S3Path(
                FakeAws.SETTINGS.bucket(), "projects/" + Hashing.sha256().hashBytes(zip) + ".zip");
        return aws.calls.aside(() -> {
            aws.store.write(path, zip);
            return path;
        });
    }

    private static byte[] packed(Map<String, String> project) {
        try {
            Path folder = Files.createTempDirectory("project");
            for (Map.Entry<String, String> file : project.entrySet()) {
                MoreFiles.createParentDirectories(folder.resolve(file.getKey()));
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
            byte[] zip = ProjectBundle.pack(folder, folder, null, Map.of(), ENVIRONMENT)
                    .toZip();
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            return zip;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
