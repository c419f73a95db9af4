package io.partita.verify;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.catalog.Formats;
import io.partita.catalog.LiveTable;
import io.partita.commit.Definitions;
import io.partita.compile.CompiledTest;
import io.partita.journal.FailureFolders;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.Storage;
import io.partita.protect.FailureTags;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.table.Casts;
import io.partita.table.ModelColumns;
import io.partita.task.ModelRun;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/**
 * Keeps a test's failing rows in a table or view of its own. That is staged, and then takes the old one's place with one
 * change of the catalog. It needs no lock: of two runs at once, the later change wins.
 */
public record StoredFailures(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        Remarks remarks,
        TestList tests,
        FailureTags tags) {
    /** Longer than any run takes from writing the rows to publishing them. */
    private static final Duration TIME_TO_PUBLISH = Duration.ofDays(1);

    /** Gives the staging table, which holds this run's rows whatever another run publishes. */
    TableName asTable(RunningTest test, CompiledTest compiled) {
        try {
            return ctas(test, "failures", compiled.limitedSql());
        } catch (PartitaException failure) {
            if (failure.code() != ErrorCode.QUERY_FAILED) {
                throw failure;
            }
            return ctas(test, "cast", storable(test, compiled.limitedSql()).orElseThrow(() -> failure));
        }
    }

    void asView(RunningTest test, CompiledTest compiled) {
        write(test, "view", (table, _) -> "CREATE VIEW %s AS\n%s".formatted(table.quoted(), compiled.limitedSql()));
    }

    /** Makes the views of the tests that have gated the task's table, now that it is published. */
    public void makeViews() {
        for (RunningTest test : tests.toRun()) {
            try {
                if (test.node().config().materialized() == Materialization.VIEW) {
                    asView(test, tests.compile(test, Map.of()));
                }
            } catch (PartitaException failure) {
                remarks.warn("The failures of %s were not stored: %s"
                        .formatted(test.node().name(), failure.getMessage()));
            }
        }
    }

    private TableName ctas(RunningTest test, String key, String query) {
        return write(test, key, (table, folder) -> Formats.createTableAs(table, folder, Storage.DEFAULT, query));
    }

    /** The query with the types that a Hive table lacks cast to some that it has. Empty if it has none of them. */
    private static Optional<String> storable(RunningTest test, String query) {
        Casts casts = new Casts(
                "",
                type -> type.replaceFirst("^timestamp\\(\\d+\\)$", "timestamp(3)")
                        .replaceFirst(
                                "^(.* with time zone|time\\b.*|interval .*|json|uuid|ipaddress|unknown|varchar\\(0\\))$",
                                "varchar"));
        List<Column> given;
        try {
            given = ModelColumns.typed(test.queries(), query);
        } catch (PartitaException theSameAgain) {
            return Optional.empty();
        }
        return Optional.of(casts.nearest(given))
                .filter(stored -> !stored.equals(given))
                .map(stored -> stored.stream()
                        .map(column ->
                                "CAST(%1$s AS %2$s) AS %1$s".formatted(Sql.identifier(column.name()), column.type()))
                        .collect(joining(", ", "SELECT ", " FROM " + Sql.subquery(query))));
    }

    private TableName write(RunningTest test, String key, BiFunction<TableName, S3Path, String> statement) {
        TestQueries queries = test.queries();
        S3Path folder = queries.once("folder", S3Path.class, () -> reserve(test));
        IntFunction<TableName> staging = attempt -> run.stagingTable(queries.name() + "_" + key + attempt);
        int attempt = queries.complete(key, each -> statement.apply(staging.apply(each), folder.resolve(key + each)))
                .attempt();
        return queries.once(key + "_published", TableName.class, () -> publish(test.node(), staging.apply(attempt)));
    }

    /** Checks that the table is the test's to replace, and notes a new folder before anything is written to it. */
    private S3Path reserve(RunningTest test) {
        Node node = test.node();
        tests.project().get().nodes().stream()
                .filter(other -> other.kind().hasTable() && other.table().equals(node.table()))
                .findFirst()
                .ifPresent(other -> {
                    throw new PartitaException(
                            "%s: the failures of %s would replace %s, which %s builds. Give the test another alias or schema"
                                    .formatted(node.file(), node.name(), node.table(), other.file()));
                });
        DataHome home = new DataHome(node.table(), node.config().placement(), run.bucket());
        FailureFolders folders = new FailureFolders(store, run.bucket(), node.table());
        TableDefinition live = catalog.find(node.table()).orElse(null);
        if (live != null) {
            LiveTable.requireOurs(
                    node.table(), live, home, Lists.transform(folders.read(), FailureFolders.Kept::folder));
        }
        tags.provideDatabase(node);
        S3Path folder = home.root(live).resolve(run.id() + "_" + test.queries().name());
        folders.keep(new FailureFolders.Kept(
                run.id(), folder, clock.now(), clock.now().plus(TIME_TO_PUBLISH)));
        return folder;
    }

    private TableName publish(Node test, TableName staged) {
        TableDefinition written = catalog.get(staged).withExtras(null);
        TableDefinition next =
                written.isView() ? Definitions.view(written, run.id()) : Definitions.builtBy(written, run.id());
        tags.guard(test);
        Optional<Catalog.Versioned> live = catalog.findVersioned(test.table());
        if (live.isEmpty()) {
            catalog.createIfAbsent(test.table(), next);
        } else if (!Definitions.match(live.get().definition(), next)) {
            live.get()
                    .definition()
                    .folder()
                    .ifPresent(old -> new FailureFolders(store, run.bucket(), test.table())
                            .retire(run.id(), old, clock.now(), test.config().retention()));
            catalog.update(test.table(), next, live.get().version());
        }
        return staged;
    }
}
