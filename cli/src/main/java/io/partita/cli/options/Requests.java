package io.partita.cli.options;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Makes an execution's input from a command line: each option that is named like a {@link RunOption} goes into it. */
public final class Requests {
    private Requests() {}

    public static RunRequest of(ParseResult parsed) {
        String name = parsed.commandSpec().name();
        RunRequest request = RunRequest.of(commandNamed(name).orElse(Command.RUN));
        Map<String, @Nullable Object> flags = new TreeMap<>();
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            Optional<RunOption> key = keyOf(option);
            if (!suits(option, name) && !Boolean.FALSE.equals(option.getValue())) {
                throw new PartitaException(
                        option.longestName() + " has no effect on `partita " + name + "`. Leave it out.");
            }
            if (key.isPresent()) {
                request = request.with(key.get(), value(key.get(), option.getValue()));
            } else if (GlobalOptions.includes(option) || option.longestName().equals("--introspect")) {
                flags.put(option.longestName().substring(2).replace('-', '_'), option.getValue());
            }
        }
        if (commandNamed(name).isEmpty()) {
            flags.put("which", name.replaceFirst("^ls$", "list"));
        }
        if (Boolean.TRUE.equals(flags.get("upload_to_artifacts_ingest_api"))) {
            throw new PartitaException(
                    "--upload-to-artifacts-ingest-api (DBT_UPLOAD_TO_ARTIFACTS_INGEST_API) is not supported: Partita sends nothing to dbt's hosted service. Upload the files in target/ yourself");
        }
        if (Boolean.TRUE.equals(flags.get("single_threaded"))) {
            request = request.with(RunOption.THREADS, 1);
        }
        return request.with(RunOption.FLAGS, flags);
    }

    /** The pipeline's command for one of the command line, if it has one. */
    private static Optional<Command> commandNamed(String name) {
        return Stream.of(Command.values())
                .filter(command -> command.toString().equals(name))
                .findFirst();
    }

    /** As in dbt, a variable does not reach a command that has no use for its option. */
    static boolean suits(OptionSpec option, String command) {
        return keyOf(option)
                .flatMap(key -> commandNamed(command).map(key.commands()::contains))
                .orElse(true);
    }

    private static Optional<RunOption> keyOf(OptionSpec option) {
        List<String> names = List.of(option.names());
        return Stream.of(RunOption.values())
                .filter(key -> names.contains(key.option()))
                .findFirst();
    }

    private static Object value(RunOption key, Object given) {
        return switch (key.shape()) {
            case FLAG -> given;
            case NUMBER -> {
                if (((Number) given).intValue() < 1) {
                    throw new PartitaException(
                            key.option() + " must be " + key.shape().description());
                }
                yield given;
            }
            case TEXT -> text(given);
            case TEXTS -> ((Collection<?>) given).stream().map(Requests::text).toList();
            case OBJECT -> YamlOption.parse(key.option(), given.toString());
        };
    }

    private static String text(Object value) {
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value.toString();
    }
}
