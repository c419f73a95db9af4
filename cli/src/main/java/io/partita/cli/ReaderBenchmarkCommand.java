package io.partita.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.cli.benchmark.ReaderTrial;
import io.partita.cli.stack.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "benchmark-reader", description = "Measure how fast loads read a generated CSV file, in a 256 MB heap.")
final class ReaderBenchmarkCommand extends Subcommand {

    @Option(
            names = "--megabytes",
            split = ",",
            paramLabel = "N",
            defaultValue = "250,500,1000",
            description = "The sizes to measure. Default: ${DEFAULT-VALUE}.")
    List<Integer> megabytes = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (megabytes.stream().anyMatch(size -> size < 1)) {
            throw new PartitaException("--megabytes must be at least 1");
        }
        Path file = Files.createTempFile("partita-benchmark", ".csv");
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ReaderTrial.class.getName(),
                file.toString()));
        megabytes.stream().sorted().distinct().map(String::valueOf).forEach(command::add);
        Process trial = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String output = new String(trial.getInputStream().readAllBytes(), UTF_8).strip();
            if (trial.waitFor() != 0) {
                throw new PartitaException(
                        ErrorCode.INTERNAL_ERROR,
                        "The benchmark failed: " + output.lines().findFirst().orElse(""));
            }
            terminal().result(output);
            return Failures.SUCCESS;
        } finally {
            trial.destroy();
            Files.delete(file);
        }
    }
}
