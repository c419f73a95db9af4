package io.partita.cli;

import com.google.common.io.MoreFiles;
import io.partita.api.RunReport;
import io.partita.base.PartitaException;
import io.partita.report.DiffMarkdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** dbt's verbs, which differ only in the kinds of node that they take from the selection. */
abstract class BuildCommands extends PipelineCommand {

    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Option(
            names = {"-f", "--full-refresh"},
            description = "Rebuild incremental models from nothing. Snapshots are kept.")
    boolean fullRefresh;

    @Option(names = "--reuse", description = "Build only the tables and partitions whose SQL or inputs have changed.")
    boolean reuse;

    @Option(
            names = "--run-key",
            paramLabel = "KEY",
            description = "Names this run. A table that has published the same key is skipped.")
    @Nullable
    String runKey;

    @Option(names = "--store-failures", description = "Keep the rows that fail each test in a table.")
    boolean storeFailures;

    @Option(
            names = "--event-time-start",
            paramLabel = "TIME",
            description = "With --event-time-end, the period that microbatch models process.")
    private @Nullable String eventTimeStart;

    @Option(names = "--event-time-end", paramLabel = "TIME", description = "The end of that period, not included.")
    private @Nullable String eventTimeEnd;

    @Option(names = "--empty", description = "A trial, in which every ref and source has no rows.")
    boolean empty;

    @Option(
            names = "--sample",
            paramLabel = "WINDOW",
            description = "A trial on the rows of some event times, such as '3 days'.")
    @Nullable
    String sample;

    @Mixin
    final ResourceTypeOptions resourceTypes = new ResourceTypeOptions();

    @Override
    void check(OpenProject project) {
        if ((eventTimeStart == null) != (eventTimeEnd == null)) {
            throw new PartitaException("--event-time-start and --event-time-end must be given together.");
        }
    }

    @CommandLine.Command(name = "run", description = "Run the selected loads and models.")
    static final class Run extends BuildCommands {}

    @CommandLine.Command(
            name = "build",
            description = "Load seeds and files, build models and snapshots and run tests, in dependency order.")
    static final class Build extends BuildCommands {}

    @CommandLine.Command(name = "seed", description = "Load the selected seeds.")
    static final class Seed extends BuildCommands {}

    @CommandLine.Command(name = "snapshot", description = "Record the changed rows of the selected snapshots.")
    static final class Snapshot extends BuildCommands {}

    @CommandLine.Command(name = "test", description = "Run the selected data tests.")
    static final class Test extends BuildCommands {}

    @CommandLine.Command(name = "plan", description = "Show what a build would do, and change nothing.")
    static final class Plan extends BuildCommands {
        @Option(names = "--count", description = "Count the new rows and their partitions. This scans data.")
        boolean count;

        @Option(
                names = "--diff",
                description =
                        "Stage the selected tables, and compare their rows with the live ones. This costs a build.")
        boolean diff;

        @Option(
                names = "--markdown",
                paramLabel = "FILE",
                description = "Where to write the diff for a pull request. Default: target/diff.md.")
        private @Nullable Path markdown;

        @Override
        void check(OpenProject project) {
            super.check(project);
            if (markdown != null && !diff) {
                throw new PartitaException("--markdown is the file of a diff. Add --diff, or leave it out.");
            }
            if (diff && Files.isDirectory(markdownOf(project))) {
                throw new PartitaException(markdownOf(project) + " is a folder. Give --markdown the name of a file.");
            }
        }

        /** An earlier diff must not pass for that of a run that gives none. */
        @Override
        void beginning(OpenProject project) throws IOException {
            if (diff && Files.isRegularFile(markdownOf(project), LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(markdownOf(project));
            }
        }

        @Override
        void ended(OpenProject project, RunReport report) throws IOException {
            if (diff) {
                Path file = markdownOf(project);
                MoreFiles.createParentDirectories(file);
                // Once it is escaped, a secret could no longer be recognised.
                Files.writeString(
                        file, DiffMarkdown.of(project.target().secrets().mask(report, RunReport.class)));
                terminal().note("The diff, as Markdown: " + file);
            }
        }

        private Path markdownOf(OpenProject project) {
            return markdown == null ? project.target().path().resolve(DiffMarkdown.FILE) : markdown;
        }
    }
}
