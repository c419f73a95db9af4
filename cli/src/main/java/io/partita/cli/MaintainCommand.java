package io.partita.cli;

import io.partita.api.RunRequest;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "maintain",
        description = "Compact the selected Iceberg tables, and delete the files that no retained version needs.")
final class MaintainCommand extends PipelineCommand {
    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Override
    void check(Project project) {
        // Selecting refuses a malformed selector.
        project.select(selection.select, selection.exclude);
    }

    @Override
    RunRequest request(Map<String, @Nullable Object> vars, S3Path bundle) {
        return new RunRequest(command(), selection.select, selection.exclude, false, vars, null, bundle, null, null);
    }
}
