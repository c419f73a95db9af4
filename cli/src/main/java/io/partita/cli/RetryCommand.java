package io.partita.cli;

import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Artifact;
import io.partita.artifact.EarlierState;
import io.partita.artifact.Retry;
import io.partita.aws.SystemClock;
import io.partita.base.PartitaException;
import io.partita.state.StackStates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "retry", description = "Run again what failed or was skipped in the last run.")
final class RetryCommand extends PipelineCommand {
    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "The run to retry: a folder, s3://FOLDER, stack:TARGET or run:NAME. Default: target/.")
    private @Nullable String state;

    @Override
    RunRequest request() throws IOException {
        String name = state != null
                ? state
                : projectOptions.targetFolder(environment()).toString();
        Retry retry;
        if (States.isRemote(name)) {
            OpenProject project = projectOptions.open(given(), environment());
            try (LazyWarehouse lazy =
                    new LazyWarehouse(this, project.project().target().schema())) {
                retry = new StackStates(lazy.stack().store(), lazy.stack().bucket(), project.project())
                        .toRetry(name, new SystemClock());
            }
        } else {
            Path folder = States.folderOf(projectOptions.folder(), name);
            if (!Files.isRegularFile(folder.resolve(Artifact.RUN_RESULTS.fileName()))) {
                throw new PartitaException(
                        "There is no run_results.json in " + folder
                                + ", so nothing to retry. A run that was stopped or killed leaves none: run its command again.");
            }
            retry = Retry.of(new EarlierState(folder.toString(), file -> States.read(folder.resolve(file))));
        }
        // Results from elsewhere, as DBT_STATE may name, must not lead to another target unasked.
        if (state == null) {
            projectOptions.defaultTo(retry.argument("profile"), retry.argument("target"));
        }
        return retry.request(given()).with(RunOption.RETRY_OF, name);
    }
}
