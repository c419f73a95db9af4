package io.partita.cli;

import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "plan", description = "Show what a build would do, and change nothing.")
final class PlanCommand extends BuildCommands {
    @Option(names = "--count", description = "Count the new rows and their partitions. This scans data.")
    boolean count;

    @Override
    boolean counts() {
        return count;
    }
}
