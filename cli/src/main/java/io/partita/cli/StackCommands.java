package io.partita.cli;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.cli.stack.HomeStack;
import java.io.IOException;
import picocli.CommandLine.Command;

/** The commands that manage the background local stack. */
final class StackCommands {
    private StackCommands() {}

    @Command(name = "up", description = "Start the local stack in the background.")
    static final class Up extends Subcommand {
        @Override
        public Integer call() throws IOException, InterruptedException {
            terminal().result("The local stack is up at " + new HomeStack(environment(), terminal()).up());
            return Failures.SUCCESS;
        }
    }

    @Command(name = "down", description = "Stop the local stack. Its data stays in PARTITA_HOME.")
    static final class Down extends Subcommand {
        @Override
        public Integer call() throws IOException, InterruptedException {
            HomeStack home = new HomeStack(environment(), terminal());
            terminal().result(home.down() ? "The local stack is down." : "No local stack is up in " + home.folder());
            return Failures.SUCCESS;
        }
    }

    @Command(name = "env", description = "Print the exports that point AWS's tools at the local stack.")
    static final class Env extends Subcommand {
        @Override
        public Integer call() throws IOException, InterruptedException {
            HomeStack home = new HomeStack(environment(), terminal());
            home.find()
                    .orElseThrow(() -> new PartitaException(
                            ErrorCode.STACK_UNUSABLE,
                            "No local stack is up in " + home.folder() + ". Start one with `partita up`."))
                    .environment()
                    .forEach((name, value) -> terminal().result("export " + name + "=" + value));
            return Failures.SUCCESS;
        }
    }
}
