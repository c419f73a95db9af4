package io.partita.cli.doctor;

import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.cli.output.NodeTable;
import io.partita.cli.output.Terminal;
import io.partita.cli.run.ProjectExecution;
import io.partita.cli.run.ScratchDatabase;
import io.partita.cli.run.TemporaryFolder;
import io.partita.cli.stack.Stack;
import io.partita.project.ProjectBundle;
import io.partita.report.Figures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Builds small tables through the deployed pipeline, and reads them back after each run. */
record SelfTest(Stack stack, ScratchDatabase scratch, Consumer<CheckResult> findings) {
    static final String CHECK = "self-test";

    /**
     * One run. A model writes one row for each number from {@code first} to {@code last}.
     *
     * @param model the name of a resource, less its {@code .sql}
     * @param expected the table's rows afterwards, counted by their column {@code version}
     */
    private record Trial(String what, Command command, String model, Map<String, Integer> vars, String expected) {
        static Trial write(String what, String model, int version, int first, int last, String expected) {
            return new Trial(
                    what, Command.RUN, model, Map.of("version", version, "first", first, "last", last), expected);
        }

        static Trial of(Command command, String what, String model, String expected) {
            return new Trial(what, command, model, Map.of(), expected);
        }
    }

    private static final List<Trial> TRIALS = List.of(
            Trial.write("Creating a Hive table", "hive", 1, 1, 3, "3 of v1"),
            Trial.write("Overwriting a partition", "hive", 2, 3, 4, "2 of v1, 2 of v2"),
            Trial.write("Writing 101 partitions", "hive", 3, 2, 102, "1 of v1, 101 of v3"),
            Trial.of(Command.ROLLBACK, "Rolling that back", "hive", "2 of v1, 2 of v2"),
            Trial.write("Creating an Iceberg table", "iceberg", 1, 1, 3, "3 of v1"),
            Trial.write("Merging into it", "iceberg", 2, 3, 4, "2 of v1, 2 of v2"),
            Trial.of(Command.MAINTAIN, "Running OPTIMIZE and VACUUM on it", "iceberg", "2 of v1, 2 of v2"),
            Trial.of(Command.ROLLBACK, "Rolling the merge back", "iceberg", "3 of v1"));

    private static final String PERMISSIONS =
            "If access was denied, see \"Who needs what\" in docs/operating.md; a service control policy or "
                    + "Lake Formation can deny the stack's roles too.";

    /** Goes on until a trial fails or the test is called off, and then clears up. */
    void run(BooleanSupplier calledOff) {
        try {
            // An earlier test may have been killed before it cleared up.
            scratch.remove();
            S3Path bundle = ProjectExecution.upload(stack, project());
            for (int next = 0; next < TRIALS.size() && !calledOff.getAsBoolean(); next++) {
                CheckResult finding = attempt(TRIALS.get(next), bundle);
                findings.accept(finding);
                if (finding.isFailure()) {
                    break;
                }
            }
        } catch (RuntimeException | IOException | InterruptedException e) {
            findings.accept(CheckResult.failed(CHECK, "It could not go on: " + Probe.reason(e), PERMISSIONS));
        } finally {
            findings.accept(clearUp());
        }
    }

    private ProjectBundle project() throws IOException {
        try (TemporaryFolder project = new TemporaryFolder()) {
            project.write("dbt_project.yml", "name: doctor\nconfig-version: 2\nprofile: doctor\n");
            project.write("profiles.yml", """
                    doctor:
                      target: scratch
                      outputs:
                        scratch: {type: athena, database: awsdatacatalog, schema: %s, s3_data_naming: schema_table}
                    """.formatted(Json.text(scratch.name())));
            for (Trial trial : TRIALS) {
                String file = trial.model() + ".sql";
                project.write("models/" + file, Resources.toByteArray(Resources.getResource(SelfTest.class, file)));
            }
            return project.pack();
        }
    }

    private CheckResult attempt(Trial trial, S3Path bundle) throws InterruptedException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        RunRequest request = RunRequest.of(trial.command())
                .with(RunOption.SELECT, List.of(trial.model()))
                .with(RunOption.VARS, trial.vars())
                .with(RunOption.PROJECT, bundle);
        RunReport report = new ProjectExecution(stack, new Terminal(nowhere, nowhere, false))
                .run(request, new NodeTable(request.command(), _ -> {}), false);
        String seeReport = "`" + stack.command("report " + report.run()) + "` has the details. ";
        Optional<String> error = report.models().stream()
                .map(NodeReport::error)
                .filter(Objects::nonNull)
                .findFirst();
        if (error.isPresent()) {
            return CheckResult.failed(CHECK, trial.what() + " failed: " + error.get(), seeReport + PERMISSIONS);
        }
        String found = rowsOf(trial.model());
        if (!found.equals(trial.expected())) {
            return CheckResult.failed(
                    CHECK,
                    "%s left the rows [%s] instead of [%s].".formatted(trial.what(), found, trial.expected()),
                    seeReport + "Unless another `partita doctor` was running, this is a bug: please report it.");
        }
        List<String> warnings = report.models().stream()
                .flatMap(node -> node.warnings().stream())
                .toList();
        if (!warnings.isEmpty()) {
            return CheckResult.warning(
                    CHECK, trial.what() + " worked, but: " + String.join("\n", warnings), seeReport + PERMISSIONS);
        }
        String queries = Figures.count(report.total().queries(), "query", "queries");
        String time = Figures.seconds(report.durationSeconds());
        return CheckResult.ok(
                CHECK, "%s took %s and %s, and left the right rows.".formatted(trial.what(), time, queries));
    }

    private String rowsOf(String table) throws InterruptedException {
        return scratch
                .sql()
                .query("select version, count(*) from \"" + table + "\" group by 1 order by 1")
                .rows()
                .stream()
                .map(row -> row.get(1) + " of v" + row.get(0))
                .collect(joining(", "));
    }

    private CheckResult clearUp() {
        try {
            scratch.remove();
            return CheckResult.ok(CHECK, "The database " + scratch.name() + " and its files are removed.");
        } catch (RuntimeException e) {
            return CheckResult.failed(
                    CHECK,
                    "It could not be cleared away: " + Probe.reason(e),
                    "Run `%s` again, or delete the Glue database %s and the folders %s."
                            .formatted(stack.command("doctor"), scratch.name(), scratch.folders()));
        }
    }
}
