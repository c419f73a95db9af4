package io.partita.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.artifact.Artifact;
import io.partita.artifact.ManifestJson;
import io.partita.artifact.RunResults;
import io.partita.artifact.SourcesJson;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.compile.ManifestView;
import io.partita.compile.Period;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.task.CompiledCode;
import io.partita.task.Invocation;
import io.partita.task.Task;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a run's artifacts beside its report, and copies them to the folder of its target's latest. Only a run that
 * reaches its end has results: what a stopped one built may yet be undone, so nothing may count on it.
 *
 * @param folder that of the run's working files
 */
public record RunArtifacts(ObjectStore store, Catalog catalog, S3Path folder, Invocation invocation) {
    static final String FORMER_SOURCES = "former-sources.json";

    public static S3Path pathOf(String bucket, String run, Artifact artifact) {
        return RunReport.locationOf(bucket, run).parent().resolve(artifact.fileName());
    }

    /** Writes the manifest while the project is at hand. */
    public void begin(ManifestView project) {
        JsonNode manifest = ManifestJson.of(project, origin(invocation.startedAt(), project.customEnvironment()));
        store.write(own(Artifact.MANIFEST), bytes(manifest));
        // A retry that is stopped can be repeated from the same results, as it has a run key.
        RunRequest request = invocation.request();
        if (request.command().canBeRetried() && !request.has(RunOption.RETRY_OF)) {
            new LastRun(store, requireNonNull(invocation.latest())).noteStartOf(invocation.name());
        }
    }

    public void end(RunReport report, Instant now) {
        JsonNode manifest =
                store.findJson(own(Artifact.MANIFEST), JsonNode.class).orElse(null);
        S3Path latest = invocation.latest();
        if (manifest == null || latest == null) {
            return;
        }
        Artifact.Origin origin =
                origin(now, Json.MAPPER.convertValue(manifest.at("/metadata/env"), new TypeReference<>() {}));
        ManifestJson.addCompiled(manifest, CompiledCode.ofRun(store, folder));
        Map<S3Path, byte[]> files = new LinkedHashMap<>();
        files.put(own(Artifact.MANIFEST), bytes(manifest));
        // A pull request is compared with what production was last built from.
        if (report.succeeded() && report.command().builds()) {
            files.put(latest.resolve(Artifact.MANIFEST.fileName()), requireNonNull(files.get(own(Artifact.MANIFEST))));
        }
        Map<Artifact, JsonNode> others = new LinkedHashMap<>();
        if (report.command() == Command.FRESHNESS) {
            others.put(Artifact.SOURCES, SourcesJson.of(report.models(), manifest, origin));
            // The step may run twice, and this run's own file is then not the former one.
            store.findJson(latest.resolve(Artifact.SOURCES.fileName()), JsonNode.class)
                    .filter(former ->
                            !former.at("/metadata/invocation_id").asText().equals(origin.invocationId()))
                    .ifPresent(former -> store.writeJson(latest.resolve(FORMER_SOURCES), former));
        } else {
            others.put(
                    Artifact.RUN_RESULTS,
                    RunResults.of(
                            report.models(),
                            manifest,
                            periods(),
                            invocation.request().dbtArguments(),
                            origin));
        }
        if (report.command().builds()) {
            JsonNode before = store.findJson(latest.resolve(Artifact.CATALOG.fileName()), JsonNode.class)
                    .orElseGet(Json.MAPPER::missingNode);
            List<String> built = report.models().stream()
                    .filter(node -> node.table() != null && node.status() != NodeReport.Status.SKIPPED)
                    .filter(node -> node.status() != NodeReport.Status.REUSED)
                    .map(node -> requireNonNull(node.id()))
                    .toList();
            others.put(Artifact.CATALOG, new CatalogJson(manifest, catalog::find).updated(before, built, origin));
        }
        others.forEach((artifact, json) -> {
            byte[] bytes = bytes(json);
            files.put(own(artifact), bytes);
            files.put(latest.resolve(artifact.fileName()), bytes);
        });
        Parallel.each(List.copyOf(files.entrySet()), file -> store.write(file.getKey(), file.getValue()));
    }

    private Map<String, Period> periods() {
        return invocation.tasks().stream()
                .filter(task -> task.period() != null)
                .collect(toMap(Task::name, task -> requireNonNull(task.period()), (first, _) -> first));
    }

    private S3Path own(Artifact artifact) {
        return pathOf(folder.bucket(), invocation.name(), artifact);
    }

    private Artifact.Origin origin(Instant now, Map<String, String> environment) {
        return new Artifact.Origin(Invocation.idOf(invocation.execution()), invocation.startedAt(), now, environment);
    }

    private byte[] bytes(JsonNode artifact) {
        return Json.bytes(invocation.secrets().mask(artifact));
    }
}
