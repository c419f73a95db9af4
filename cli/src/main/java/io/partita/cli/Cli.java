package io.partita.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.partita.api.RunRequest;
import io.partita.artifact.Secrets;
import io.partita.base.PartitaException;
import io.partita.cli.options.Fallbacks;
import io.partita.cli.options.GlobalOptions;
import io.partita.cli.options.Requests;
import io.partita.cli.options.Variables;
import io.partita.cli.options.WordOrder;
import io.partita.cli.output.Logging;
import io.partita.cli.output.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
        name = "partita",
        description = "Builds partitioned Athena tables from a dbt project, on a local stack or, with --stack, on AWS.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nStart with `partita demo`. `partita COMMAND --help` lists a command's options.")
public final class Cli {
    private static final long CLEAN_UP_SECONDS = 45;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "-v", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    final Map<String, String> environment;
    final Terminal terminal;

    private Cli(Map<String, String> environment, Terminal terminal) {
        this.environment = environment;
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Terminal terminal = new Terminal(out, err, Boolean.getBoolean("partita.terminal"));
        CountDownLatch ended = new CountDownLatch(1);
        Thread command = Thread.currentThread();
        Thread onSignal = new Thread(() -> interruptAndAwait(command, ended, terminal));
        Runtime.getRuntime().addShutdownHook(onSignal);
        int status = new Cli(System.getenv(), terminal).execute(List.of(arguments), out, err);
        ended.countDown();
        System.exit(status);
    }

    /**
     * Runs one command in this JVM. Interrupting the thread does what Ctrl-C does.
     *
     * @return 0, 1 for a failed run, or 2 for bad usage or a bad project
     */
    public static int run(List<String> args, Map<String, String> environment, PrintWriter out, PrintWriter err) {
        return new Cli(environment, new Terminal(out, err, false)).execute(args, out, err);
    }

    private int execute(List<String> arguments, PrintWriter out, PrintWriter err) {
        terminal.hide(Secrets.among(environment));
        Failures failures = new Failures(terminal);
        CommandLine commandLine = commandLine(arguments)
                .setOut(out)
                .setErr(err)
                // "@orders" is a selector, not a file of arguments.
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((failure, ignored) -> failures.reportUsage(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> failures.report(failure));
        commandLine.setExecutionStrategy(parsed -> {
            try {
                return fillInAndRun(commandLine, parsed);
            } catch (PartitaException e) {
                return failures.report(e);
            }
        });
        try {
            return commandLine.execute(WordOrder.arrange(commandLine, arguments).toArray(String[]::new));
        } catch (VirtualMachineError | LinkageError e) {
            return failures.report(e);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static List<Object> commands() {
        return List.of(
                new DemoCommand(),
                new InitCommand(),
                new BuildCommands.Run(),
                new BuildCommands.Build(),
                new BuildCommands.Seed(),
                new BuildCommands.Snapshot(),
                new BuildCommands.Test(),
                new BuildCommands.Plan(),
                new RetryCommand(),
                new RunOperationCommand(),
                new SourceCommand(),
                new ShowCommand(),
                new CompileCommand(),
                new ParseCommand(),
                new ListCommand(),
                new DocsCommand(),
                new PipelineCommand.Clone(),
                new DepsCommand(),
                new CleanCommand(),
                new DebugCommand(),
                new SqlCommand(),
                new BigQueryCommand(),
                new JournalCommands.History(),
                new JournalCommands.Rollback(),
                new PipelineCommand.Maintain(),
                new ReportCommand(),
                new DoctorCommand(),
                new StackCommands.Up(),
                new StackCommands.Down(),
                new StackCommands.Env(),
                new BenchmarkCommand(),
                new ReaderBenchmarkCommand());
    }

    /** Reading every command's options takes time, so one that the first word names is read alone. */
    private CommandLine commandLine(List<String> arguments) {
        List<Object> all = commands();
        List<Object> named = all.stream()
                .filter(command -> arguments.indexOf(nameOf(command)) == 0)
                .toList();
        CommandLine commandLine = new CommandLine(this);
        (named.isEmpty() ? all : named).forEach(commandLine::addSubcommand);
        // A statement may begin with a comment, which looks like an option.
        if (commandLine.getSubcommands().get("sql") instanceof CommandLine sql) {
            sql.setUnmatchedOptionsArePositionalParams(true);
        }
        GlobalOptions.addTo(commandLine);
        String version = requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)");
        commandLine.getCommandSpec().version("Partita " + version);
        return commandLine;
    }

    private static String nameOf(Object command) {
        return requireNonNull(command.getClass().getAnnotation(Command.class)).name();
    }

    /** An option's value comes from the command line, or else a variable, or else the project's flags. */
    private int fillInAndRun(CommandLine root, CommandLine.ParseResult parsed) {
        if (CommandLine.executeHelpRequest(parsed) instanceof Integer status) {
            return status;
        }
        Fallbacks fallbacks = new Fallbacks(root, parsed);
        fallbacks.fill(new Variables(environment));
        if (fallbacks.command().getMixins().get("projectOptions") instanceof ProjectOptions project) {
            project.flags().ifPresent(fallbacks::fill);
        }
        RunRequest request = Requests.of(fallbacks.command().getParseResult());
        terminal.hide(Secrets.among(request.vars()));
        terminal.use(Logging.of(request));
        return new CommandLine.RunLast().execute(fallbacks.parsed());
    }

    /** Lets the command stop what it started before the JVM halts. */
    private static void interruptAndAwait(Thread command, CountDownLatch ended, Terminal terminal) {
        if (ended.getCount() > 0) {
            command.interrupt();
            if (!Uninterruptibles.awaitUninterruptibly(ended, CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
                terminal.error("The command did not stop in time. What it started may still be running.");
            }
        }
    }
}
