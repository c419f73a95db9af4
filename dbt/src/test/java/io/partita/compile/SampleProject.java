package io.partita.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.compile.Warehouse.Relation;
import io.partita.project.Choice;
import io.partita.project.Node;
import io.partita.project.ProjectBundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project in a temporary folder, with a warehouse that knows only what a test tells it. */
abstract class SampleProject {
    static final String PROJECT_FILE = "name: shop\nprofile: shop\n";
    static final Instant NOW = Instant.parse("2024-03-10T12:30:00Z");

    @TempDir
    Path folder;

    final Map<String, Object> vars = new HashMap<>();
    final Map<String, String> environment = new HashMap<>();
    final FakeWarehouse warehouse = new FakeWarehouse();
    final List<String> log = new ArrayList<>();

    static final class FakeWarehouse implements Warehouse {
        final Map<TableName, Relation> relations = new LinkedHashMap<>();
        final List<String> calls = new ArrayList<>();
        Supplier<QueryResult> answer = () -> new QueryResult(List.of(), List.of(), List.of(), 0);

        void addTable(String name, Column... columns) {
            relations.put(new TableName("db", name), new Relation(false, List.of(columns)));
        }

        @Override
        public Optional<Relation> describe(TableName table) {
            calls.add("describe " + table);
            return Optional.ofNullable(relations.get(table));
        }

        @Override
        public List<TableName> list(String database) {
            return relations.keySet().stream()
                    .filter(table -> table.database().equals(database))
                    .toList();
        }

        @Override
        public QueryResult query(String sql) {
            calls.add(sql);
            return answer.get();
        }
    }

    @BeforeEach
    void writeProjectAndProfile() {
        write("dbt_project.yml", PROJECT_FILE);
        write("profiles.yml", """
                shop:
                  target: dev
                  outputs:
                    dev: {type: athena, schema: db, database: awsdatacatalog, s3_staging_dir: 's3://lake/results/'}
                """);
    }

    void write(String file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    void write(String file, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.write(folder.resolve(file), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void model(String name, String sql) {
        write("models/" + name + ".sql", sql);
    }

    ProjectBundle pack() {
        return Project.pack(folder, folder, null, vars, environment);
    }

    /** Goes through the zip, as a run does. */
    Project load() {
        return Project.load(ProjectBundle.fromZip(pack().toZip()), vars);
    }

    Node node(String name) {
        return node(load(), name);
    }

    static Node node(Project project, String name) {
        return project.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    RunContext run() {
        return run(false, Map.of(), null);
    }

    RunContext run(boolean fullRefresh, Map<TableName, TableName> standIns, Period period) {
        return new RunContext(warehouse, "run-1", NOW, fullRefresh, standIns, period, log::add);
    }

    String compile(String name) {
        return compile(name, run());
    }

    String compile(String name, RunContext run) {
        Project project = load();
        return squeeze(project.compile(node(project, name), run));
    }

    /** The hooks that do not come out empty. */
    List<String> hooks(Project project, Node node, String key) {
        return project.hooks(node, key, run()).stream()
                .map(hook -> hook.sql().get())
                .filter(sql -> !sql.isEmpty())
                .toList();
    }

    String render(String template) {
        model("m", template);
        return compile("m");
    }

    /** One line, without the catalog and the quotes that would make expected SQL hard to read. */
    static String squeeze(String sql) {
        return sql.replace("\"awsdatacatalog\".", "")
                .replace("\"", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    void assertProjectFails(String... fragments) {
        assertThatThrownBy(this::load).isInstanceOf(PartitaException.class).hasMessageContainingAll(fragments);
    }

    /** The project can be read, and one of its nodes cannot be run. */
    void assertOneNodeFails(String... fragments) {
        assertThat(load().nodes())
                .map(Node::refusal)
                .filteredOn(Objects::nonNull)
                .singleElement()
                .asString()
                .contains(fragments);
    }

    static List<Node> selected(Project project, List<String> select, List<String> exclude) {
        return project.select(project.selection(new Choice(select, exclude)));
    }
}
