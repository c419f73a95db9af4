package io.partita.cli;

import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.cli.output.Logging;
import io.partita.cli.stack.Stack;
import io.partita.schedule.RunRequests;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that is carried out by an execution of the project state machine. */
abstract class PipelineCommand extends StackUser {

    @Option(names = "--json", description = "Print the report as JSON, and nothing else, on standard output.")
    boolean json;

    @Option(names = "--verbose", description = "Print each step of each node.")
    boolean verbose;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "How many nodes to build at once. Default: the profile's threads.")
    @Nullable
    Integer threads;

    @Option(
            names = {"-x", "--fail-fast"},
            description = "At the first failure, call off all that is not yet being published.")
    boolean failFast;

    /** Refuses what can be seen to be wrong without a stack, apart from the selection. */
    void check(OpenProject project) {}

    /** The execution's input, less the project. Options that are named like its keys are in it already. */
    RunRequest request() throws IOException {
        return given();
    }

    /** Precedes all that can refuse the run but its options. */
    void beginning(OpenProject project) throws IOException {}

    /** Follows a run that has reported, whether or not it succeeded. */
    void ended(OpenProject project, RunReport report) throws IOException {}

    @Override
    public final Integer call() throws IOException, InterruptedException {
        OpenProject project = projectOptions.open(request(), environment());
        check(project);
        beginning(project);
        RunRequests.parse(project.request().toJson(), "s3://not-yet/uploaded");
        try (LazyWarehouse lazy =
                new LazyWarehouse(this, project.project().target().schema())) {
            States states = new States(project, lazy::stack);
            states.check();
            project.project().warnings().forEach(terminal()::warn);
            Stack stack = lazy.stack();
            ProjectRunner runner = ProjectRunner.upload(project, stack, terminal());
            RunRequest request = states.pinned(project.namingSecrets(environment()), stack);
            RunReport report = runner.run(request.with(RunOption.PROJECT, runner.bundle()), json, isVerbose(request));
            ended(project, report);
            return report.succeeded() ? Failures.SUCCESS : Failures.FAILED;
        }
    }

    /** dbt's ways of asking for more output count too. */
    private boolean isVerbose(RunRequest request) {
        return verbose || Logging.of(request).shows(Logging.Level.DEBUG);
    }

    @CommandLine.Command(name = "clone", description = "Make the selected tables views of those in --state.")
    static final class Clone extends PipelineCommand {
        @Mixin
        final SelectionOptions selection = new SelectionOptions();

        @Option(
                names = {"-f", "--full-refresh"},
                description = "Replace the tables that exist too.")
        boolean fullRefresh;
    }

    @CommandLine.Command(
            name = "maintain",
            description = "Compact the selected Iceberg tables, and delete the files that no retained version needs.")
    static final class Maintain extends PipelineCommand {
        @Mixin
        final SelectionOptions selection = new SelectionOptions();
    }
}
