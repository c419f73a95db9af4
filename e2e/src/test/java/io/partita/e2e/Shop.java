package io.partita.e2e;

import static io.partita.e2e.TestStack.CATALOG;
import static io.partita.e2e.TestStack.STORE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.LocalNames;
import io.partita.api.NodeReport;
import io.partita.api.RunReport;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.cli.Cli;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dbt project with a database and an S3 prefix of its own. Its model under test is {@code m}. */
final class Shop {
    private static final AtomicInteger COUNT = new AtomicInteger();

    /** What a command printed, and how it ended. */
    record Ended(int status, String out, String err) {
        RunReport report() {
            assertThat(out).as(err).startsWith("{");
            return Json.read(out, RunReport.class);
        }

        NodeReport node(String name) {
            return report().models().stream()
                    .filter(node -> node.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** The hyphen makes every test check that names are quoted. */
    final String database = "shop-" + COUNT.incrementAndGet();

    final TableName model = new TableName(database, "m");
    final S3Path root = new S3Path(TestStack.BUCKET, database);
    final S3Path dataDir = root.resolve("data");
    final Path folder;
    private final Set<String> sources = new TreeSet<>();

    Shop(Path folder) {
        this.folder = folder;
        CATALOG.createDatabaseIfAbsent(database);
        project("");
        write("profiles.yml", """
                shop:
                  target: dev
                  outputs:
                    dev: {type: athena, database: awsdatacatalog, schema: %s, threads: 4, region_name: us-east-1, s3_data_dir: "%s"}
                """.formatted(database, dataDir));
    }

    Shop project(String moreYaml) {
        return write("dbt_project.yml", "name: shop\nconfig-version: 2\nprofile: shop\n" + moreYaml);
    }

    Shop write(String file, String text) {
        try {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.writeString(folder.resolve(file), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Shop model(String config, String sql) {
        return model("m", config, sql);
    }

    Shop model(String name, String config, String sql) {
        return write("models/" + name + ".sql", "{{ config(" + config + ") }}\n" + sql);
    }

    /** Makes a table, and lists it in the source {@code raw}. */
    Shop source(String name, String select) {
        sql("create table %s with (external_location = '%s') as %s"
                .formatted(name, root.resolve("raw").resolve(name).folderUri(), select));
        sources.add(name);
        String tables = sources.stream().map(table -> "{name: " + table + "}").collect(joining(", "));
        return write(
                "models/sources.yml",
                "sources:\n  - {name: raw, schema: %s, tables: [%s]}\n".formatted(database, tables));
    }

    Ended partita(String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--json", "--project-dir", folder.toString(), "--profiles-dir", folder.toString()));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cli.run(all, TestStack.ENVIRONMENT, new PrintWriter(out), new PrintWriter(err));
        return new Ended(status, out.toString(), err.toString());
    }

    Ended succeeds(String... arguments) {
        Ended ended = partita(arguments);
        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        return ended;
    }

    Ended fails(String... arguments) {
        Ended ended = partita(arguments);
        assertThat(ended.status()).as(ended.out() + ended.err()).isOne();
        return ended;
    }

    /** Runs the project with the var {@code n}, and gives the report of {@code m}. */
    NodeReport run(int n, String... flags) {
        return succeeds(runArguments(n, flags)).node("m");
    }

    NodeReport run() {
        return run(0);
    }

    /** The error of {@code m} in a run that must fail. */
    String error(int n, String... flags) {
        return fails(runArguments(n, flags)).node("m").error();
    }

    static String[] runArguments(int n, String... flags) {
        return Stream.concat(Stream.of("run", "--vars", "{n: " + n + "}"), Stream.of(flags))
                .toArray(String[]::new);
    }

    List<String> sql(String statement) {
        return TestStack.sql(statement, database);
    }

    TableDefinition table() {
        return CATALOG.get(model);
    }

    List<String> tables() {
        return CATALOG.tables(database, "").keySet().stream()
                .map(TableName::table)
                .sorted()
                .toList();
    }

    Set<S3Path> files() {
        return STORE.list(dataDir).map(ObjectStore.Listed::path).collect(Collectors.toSet());
    }

    /** The files that a query of {@code m} reads. */
    Set<S3Path> liveFiles() {
        return sql("select distinct \"$path\" from m").stream()
                .map(S3Path::parse)
                .collect(Collectors.toSet());
    }

    /** Uploads the project as a deployment would. */
    S3Path deploy() {
        return deploy(folder);
    }

    static S3Path deploy(Path project) {
        ProjectBundle bundle = Project.pack(project, project, null, Map.of(), Map.of());
        S3Path path = new S3Path(LocalNames.BUCKET, "projects/" + bundle.sha256() + ".zip");
        STORE.write(path, bundle.toZip());
        return path;
    }
}
