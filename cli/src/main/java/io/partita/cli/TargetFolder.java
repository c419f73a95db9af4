package io.partita.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Artifact;
import io.partita.artifact.ManifestJson;
import io.partita.artifact.RunResults;
import io.partita.artifact.Secrets;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.Node;
import io.partita.spi.ObjectStore;
import io.partita.state.RunArtifacts;
import io.partita.task.ReportBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A project's {@code target/}: dbt's artifacts, and the SQL of its nodes. */
record TargetFolder(Path path, Project project, RunRequest request, Secrets secrets, Artifact.Origin start) {
    private static final Pattern TO_RETRY = Pattern.compile("\"status\":\\s*\"(error|fail|skipped|partial success)\"");

    /** As in dbt, a relative path starts at the project. */
    static TargetFolder of(
            Path projectDir,
            @Nullable Path given,
            Project project,
            RunRequest request,
            Map<String, String> environment) {
        Path path = given != null
                ? given
                : Path.of(project.manifest().projectFile().text("target-path").orElse("target"));
        Instant now = Instant.now();
        return new TargetFolder(
                projectDir.resolve(path),
                project,
                project.flags().fill(request),
                Secrets.among(request.vars()).and(Secrets.among(environment)),
                new Artifact.Origin(
                        UUID.randomUUID().toString(),
                        now,
                        now,
                        project.manifest().customEnvironment()));
    }

    /** Of an artifact that this command makes now. */
    Artifact.Origin origin() {
        return new Artifact.Origin(start.invocationId(), start.startedAt(), Instant.now(), start.environment());
    }

    private boolean writesJson() {
        return !Boolean.FALSE.equals(request.object(RunOption.FLAGS).get("write_json"));
    }

    JsonNode manifest() {
        return ManifestJson.of(project.manifest(), origin());
    }

    void write(Artifact artifact, JsonNode content) throws IOException {
        write(artifact, Json.bytes(content));
    }

    private void write(Artifact artifact, byte[] json) throws IOException {
        if (writesJson()) {
            replace(
                    artifact.fileName(),
                    secrets.areIn(json) ? Json.bytes(secrets.mask(Json.read(json, JsonNode.class))) : json);
        }
    }

    /** A reader finds the old file or the new one, and never a part. */
    Path replace(String name, byte[] content) throws IOException {
        Path draft = Files.createDirectories(path).resolve("." + start.invocationId() + ".tmp");
        return Files.move(Files.write(draft, content), path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The artifacts of a command that only compiles. It leaves alone the results that {@code retry} still needs. */
    void writeCompiled(JsonNode manifest, Map<String, String> sqlById) throws IOException {
        ManifestJson.addCompiled(manifest, sqlById);
        write(Artifact.MANIFEST, manifest);
        Path results = path.resolve(Artifact.RUN_RESULTS.fileName());
        if (!Files.isRegularFile(results)
                || !TO_RETRY.matcher(Files.readString(results)).find()) {
            List<NodeReport> reports = sqlById.keySet().stream()
                    .map(id ->
                            new ReportBuilder(id, Node.Kind.MODEL, null).id(id).ended(NodeReport.Status.SUCCESS))
                    .toList();
            write(Artifact.RUN_RESULTS, RunResults.of(reports, manifest, Map.of(), request.dbtArguments(), origin()));
        }
    }

    /**
     * Removes the last run's results before the next starts, so that they cannot pass for its own if this command is
     * killed. Those that a retry works from stay, as its run key lets it be repeated.
     *
     * @return what was removed
     */
    Optional<byte[]> withdrawResults() throws IOException {
        Path results = path.resolve(Artifact.RUN_RESULTS.fileName());
        if (!request.command().canBeRetried()
                || request.text(RunOption.RETRY_OF).filter(this::isThis).isPresent()) {
            return Optional.empty();
        }
        Optional<byte[]> withdrawn = States.read(results);
        Files.deleteIfExists(results);
        return withdrawn;
    }

    private boolean isThis(String state) {
        return Path.of(state)
                .toAbsolutePath()
                .normalize()
                .equals(path.toAbsolutePath().normalize());
    }

    /**
     * Fetches what a run has left beside its report.
     *
     * @param reported whether this command saw its end. If not, what it built may be undone, and its results are void
     */
    void fetch(ObjectStore store, String bucket, String run, boolean reported) throws IOException {
        Optional<byte[]> manifest =
                fetch(store, RunArtifacts.pathOf(bucket, run, Artifact.MANIFEST), Artifact.MANIFEST);
        if (manifest.isEmpty()) {
            return;
        }
        if (request.command() == Command.FRESHNESS) {
            if (fetch(store, RunArtifacts.pathOf(bucket, run, Artifact.SOURCES), Artifact.SOURCES)
                    .isEmpty()) {
                Files.deleteIfExists(path.resolve(Artifact.SOURCES.fileName()));
            }
            return;
        }
        Optional<byte[]> results = reported
                ? fetch(store, RunArtifacts.pathOf(bucket, run, Artifact.RUN_RESULTS), Artifact.RUN_RESULTS)
                : Optional.empty();
        if (results.isEmpty()) {
            return;
        }
        for (JsonNode result : Json.read(results.get(), JsonNode.class).path("results")) {
            if (result.hasNonNull("compiled_code")) {
                for (String stage : List.of("compiled", "run")) {
                    writeSql(
                            stage,
                            result.path("unique_id").asText(),
                            result.path("compiled_code").asText());
                }
            }
        }
    }

    private Optional<byte[]> fetch(ObjectStore store, S3Path stored, Artifact artifact) throws IOException {
        if (!writesJson()) {
            return Optional.empty();
        }
        Optional<byte[]> found = store.find(stored).map(ObjectStore.Versioned::content);
        if (found.isPresent()) {
            write(artifact, found.get());
        }
        return found;
    }

    Path writeSql(String stage, String id, String sql) throws IOException {
        Path file = sqlFile(stage, id);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.writeString(file, secrets.mask(sql));
    }

    /** Where dbt puts a node's SQL: {@code <stage>/<package>/<file>}. */
    Path sqlFile(String stage, String id) {
        Map<String, @Nullable Object> entry = id.startsWith("macro.")
                ? project.manifest().macros().getOrDefault(id, Map.of())
                : project.manifest().entry(id);
        String name = String.valueOf(entry.get("path")).endsWith(".sql") ? "path" : "name";
        return path.resolve(stage)
                .resolve(ManifestJson.sqlPath(
                        String.valueOf(entry.get("package_name")),
                        String.valueOf(entry.get("original_file_path")),
                        String.valueOf(entry.get(name))));
    }
}
