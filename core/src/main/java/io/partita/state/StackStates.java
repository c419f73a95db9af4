package io.partita.state;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.RunReport;
import io.partita.artifact.Artifact;
import io.partita.artifact.EarlierState;
import io.partita.artifact.Retry;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import java.util.Optional;

/** The states that a stack can read: {@code stack:TARGET}, {@code run:NAME} and folders in S3. */
public record StackStates(ObjectStore store, String bucket, Project project) {
    private static final String OF_TARGET = "stack:";
    private static final String OF_RUN = "run:";

    /** Whether a state is one that the stack has kept itself. */
    public static boolean isKept(String name) {
        return name.startsWith(OF_TARGET) || name.startsWith(OF_RUN);
    }

    /** Holds a copy of the newest artifacts of the project's own target. */
    public S3Path latest() {
        return latest(project.target().name());
    }

    private S3Path latest(String target) {
        return new S3Path(bucket, "reports/latest")
                .resolve(safe(project.manifest().projectName()))
                .resolve(safe(target));
    }

    private static String safe(String name) {
        return name.replaceAll("[^\\w-]", "_");
    }

    public EarlierState open(String name) {
        String sources = Artifact.SOURCES.fileName();
        return new EarlierState(
                name,
                file -> find(name, file)
                        .or(() -> file.equals(EarlierState.CURRENT_SOURCES)
                                ? read(latest().resolve(sources))
                                : Optional.empty()));
    }

    /** Opens a state for a retry, unless its results no longer say what is left to do. */
    public Retry toRetry(String name, Clock clock) {
        if (name.startsWith(OF_TARGET)) {
            new LastRun(store, folderOf(name)).requireEnded(clock);
        } else if (name.startsWith(OF_RUN)) {
            new LastRun(store, folderOf(name)).acknowledge(clock);
        }
        return Retry.of(open(name));
    }

    /** Empty for a run that did not reach its end. */
    public Optional<Retry> resultsOf(String run) {
        return find(OF_RUN + run, Artifact.RUN_RESULTS.fileName())
                .map(content -> new Retry(Json.read(content, JsonNode.class)));
    }

    /** A target's latest sources are those of now, so it compares them with the ones before. */
    public Optional<byte[]> find(String state, String file) {
        S3Path folder = folderOf(state);
        if (!folder.equals(latest())) {
            return read(folder.resolve(file));
        }
        String sources = Artifact.SOURCES.fileName();
        return read(folder.resolve(
                file.equals(sources)
                        ? RunArtifacts.FORMER_SOURCES
                        : file.equals(EarlierState.CURRENT_SOURCES) ? sources : file));
    }

    private S3Path folderOf(String name) {
        if (name.startsWith(OF_TARGET)) {
            return latest(name.substring(OF_TARGET.length()));
        }
        if (name.startsWith(OF_RUN)) {
            return RunReport.locationOf(bucket, name.substring(OF_RUN.length())).parent();
        }
        requireReadable(name);
        return S3Path.parse(name);
    }

    public static void requireReadable(String name) {
        if (!isKept(name) && S3Path.tryParse(name).isEmpty()) {
            throw new PartitaException(
                    "On the stack, a state is stack:TARGET, run:NAME or a folder in S3, but this one is '" + name
                            + "'");
        }
    }

    private Optional<byte[]> read(S3Path path) {
        return store.find(path).map(ObjectStore.Versioned::content);
    }
}
