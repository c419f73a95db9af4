package io.partita.cli.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.partita.api.PipelineFunction;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.cli.run.TemporaryFolder;
import io.partita.cli.stack.Installation;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The Lambda package in a JVM and on a class path of its own. Like Lambda's, it serves one event at a time. */
public final class Sandbox implements Closeable {
    private final TemporaryFolder runtime = new TemporaryFolder();
    private final Process process;
    private final Writer requests;
    private final BufferedReader output;

    /**
     * What a handler did with one event.
     *
     * @param text the reply, or the class and message of what was thrown
     * @param log all that the JVM wrote meanwhile
     */
    public record Answer(boolean failed, String text, List<String> log) {}

    public Sandbox(Path lambdaPackage, Map<String, String> environment, List<String> jvmOptions) throws IOException {

        String classFile = LambdaRuntime.class.getName().replace('.', '/') + ".class";
        runtime.write(classFile, Resources.toByteArray(Resources.getResource(classFile)));

        List<String> command = new ArrayList<>();
        command.add(Installation.java());
        command.addAll(jvmOptions);
        command.addAll(
                List.of("-cp", lambdaPackage + File.pathSeparator + runtime.path(), LambdaRuntime.class.getName()));
        ProcessBuilder java = new ProcessBuilder(command).redirectErrorStream(true);
        java.environment().clear();
        java.environment().putAll(environment);
        // In Lambda's mode, metrics go to standard output and nowhere else.
        java.environment()
                .putAll(Map.of(
                        "AWS_EMF_ENVIRONMENT", "Lambda",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "AWS_LAMBDA_FUNCTION_MEMORY_SIZE", Integer.toString(PipelineFunction.MEMORY_MEGABYTES),
                        "LANG", "C.UTF-8",
                        "TZ", ":UTC"));
        this.process = java.start();
        this.requests = process.outputWriter(UTF_8);
        this.output = process.inputReader(UTF_8);
    }

    /** Makes the function's handler, which is all that Lambda does before the first event. */
    public Answer initialize(PipelineFunction function) throws IOException {
        return ask(function, "");
    }

    public Answer invoke(PipelineFunction function, String event) throws IOException {
        return ask(function, " " + Base64.getEncoder().encodeToString(event.getBytes(UTF_8)));
    }

    /** What all of the JVM's threads have used since it started. */
    Duration cpuTime() {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new PartitaException(
                        ErrorCode.SERVICE_FAILED, "This system does not tell a process's CPU time."));
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        runtime.close();
    }

    private synchronized Answer ask(PipelineFunction function, String event) throws IOException {
        requests.write(function.handlerClass() + " " + function.functionName() + " "
                + function.timeout().toMillis() + event + "\n");
        requests.flush();
        List<String> log = new ArrayList<>();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            boolean failed = line.startsWith(LambdaRuntime.ERROR);
            if (failed || line.startsWith(LambdaRuntime.REPLY)) {
                byte[] text = Base64.getDecoder().decode(line.substring(line.indexOf(' ') + 1));
                return new Answer(failed, new String(text, UTF_8), log);
            }
            if (!line.isEmpty()) {
                log.add(line);
            }
        }
        throw new IOException("The Lambda package's JVM ended without an answer:\n" + String.join("\n", log));
    }
}
