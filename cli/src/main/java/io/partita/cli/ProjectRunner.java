package io.partita.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.artifact.Artifact;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.cli.output.NodeTable;
import io.partita.cli.output.ReportText;
import io.partita.cli.output.Terminal;
import io.partita.cli.run.ProjectExecution;
import io.partita.cli.stack.Stack;
import io.partita.spi.PassingFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.core.exception.SdkException;

/** Runs a project on a stack, and tells the user how it went. {@code bundle} is where it was uploaded. */
record ProjectRunner(OpenProject project, Stack stack, Terminal terminal, S3Path bundle) {

    static ProjectRunner upload(OpenProject project, Stack stack, Terminal terminal) {
        stack.provideBuckets(project.buckets());
        stack.provideFor(project.project());
        return new ProjectRunner(project, stack, terminal, ProjectExecution.upload(stack, project.bundle()));
    }

    RunReport run(RunRequest request, boolean json, boolean verbose) throws IOException, InterruptedException {
        // What a macro prints is the result, and is not mixed with the run's own lines.
        boolean aside = json || request.command() == Command.RUN_OPERATION;
        NodeTable table = new NodeTable(request.command(), aside ? terminal::note : terminal::outcome);
        RunReport report = execute(request, table, verbose);
        report.warnings().forEach(terminal::warn);
        for (NodeReport node : report.models()) {
            node.warnings().forEach(warning -> terminal.warn(node.name() + ": " + warning));
        }
        if (json) {
            terminal.json(report);
        } else if (aside) {
            report.models()
                    .forEach(node ->
                            requireNonNullElse(node.log(), List.<String>of()).forEach(terminal::result));
            terminal.note(ReportText.of(report));
        } else {
            terminal.note("");
            Consumer<String> out = report.command() == Command.HISTORY || report.command() == Command.PLAN
                    ? terminal::result
                    : terminal::outcome;
            out.accept(ReportText.of(report));
        }
        report.models().forEach(this::showError);
        if (report.error() != null) {
            terminal.error(report.error());
        }
        if (request.command() != Command.HISTORY
                && request.command() != Command.PLAN
                && !report.models().isEmpty()) {
            terminal.note("\nThe report, as a web page: " + stack.command("report " + report.run()));
        }
        if (!report.succeeded() && report.error() == null && request.command().canBeRetried()) {
            terminal.note("To run again what failed or was skipped: " + stack.command("retry"));
        }
        return report;
    }

    private RunReport execute(RunRequest request, NodeTable table, boolean verbose)
            throws IOException, InterruptedException {
        ProjectExecution execution = new ProjectExecution(stack, terminal);
        Optional<byte[]> earlier = project.target().withdrawResults();
        RunReport report = null;
        try {
            report = execution.run(request, table, verbose);
            return report;
        } catch (PartitaException e) {
            // A run that was refused has changed nothing, so the one before can still be retried.
            if (e.code() == ErrorCode.INVALID_INPUT && earlier.isPresent()) {
                project.target().replace(Artifact.RUN_RESULTS.fileName(), earlier.get());
            }
            throw e;
        } finally {
            if (request.command().hasArtifacts()) {
                fetchArtifacts(execution.name(), report != null);
            }
        }
    }

    private void fetchArtifacts(String run, boolean reported) {
        try {
            project.target().fetch(stack.store(), stack.bucket(), run, reported);
        } catch (IOException | SdkException | PassingFailure | PartitaException e) {
            terminal.warn("The run's artifacts could not be saved in "
                    + project.target().path() + ": " + e.getMessage());
        }
    }

    private void showError(NodeReport node) {
        if (node.error() == null) {
            return;
        }
        terminal.explain("\nError in " + node.kind() + " " + node.name() + ":");
        terminal.explain(node.error().indent(2).stripTrailing());
        if (node.compiledSql() != null) {
            terminal.explain("  The failed statement is in " + saveStatement(node, node.compiledSql()));
        }
        if (node.errorCode() != null) {
            terminal.sayWhoMustAct(node.errorCode());
        }
    }

    /** Gives the place to read the statement, which remains S3 if it cannot be saved. */
    private String saveStatement(NodeReport node, S3Path statement) {
        try {
            return project.target()
                    .writeSql(
                            "run",
                            requireNonNull(node.id()),
                            new String(stack.store().read(statement), UTF_8))
                    .toString();
        } catch (IOException | SdkException | PartitaException e) {
            return statement + " (it could not be saved under target/run: " + e.getMessage() + ")";
        }
    }
}
