package io.partita.cli;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.cli.stack.Installation;
import io.partita.cli.starter.ProjectName;
import io.partita.cli.starter.Starter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a small dbt project that builds at once, and that CDK can deploy.")
final class InitCommand extends Subcommand {

    @Parameters(paramLabel = "DIR", description = "A new or empty folder, after which the project is named.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        if (folder.toString().isBlank()) {
            throw new PartitaException("DIR is blank. Name a folder, as in `partita init shop`.");
        }
        ProjectName name = ProjectName.from(
                Objects.toString(folder.toAbsolutePath().normalize().getFileName(), ""));
        Optional<String> bin = Installation.launcherOffThePath(environment())
                .map(launcher -> Installation.forShell(requireNonNull(launcher.getParent())));
        // The folder comes last, so that the file also works for a colleague who has Partita on the PATH.
        String search = bin.map(path -> "PATH=\"$PATH\":" + path + " ").orElse("");
        new Starter(name, search + Starter.CDK_APP).writeTo(folder);

        terminal()
                .result("""
                Wrote the project %1$s to %2$s.

                Build it on the local stack:  %3$s build --project-dir %2$s
                Deploy it to AWS:             cd %2$s && npx aws-cdk deploy""".formatted(name.text(), Installation.forShell(folder), Installation.command(environment())));
        bin.ifPresent(path ->
                terminal().note("\nThis partita is not on the PATH, so cdk.json also looks for it in " + path + "."));
        return Failures.SUCCESS;
    }
}
