package io.partita.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Secrets;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.replay.QuerySession;
import io.partita.spi.ObjectStore;
import io.partita.task.Invocation;
import java.util.Map;

/** What a warm Lambda keeps between invocations. None of it ever changes, so none of it can be stale. */
final class Caches {
    private static final int RUNS = 4;

    record LoadedProject(ProjectBundle bundle, Project project) {}

    private final ObjectStore store;
    private final Cache<S3Path, Invocation> invocations =
            CacheBuilder.newBuilder().maximumSize(RUNS).build();
    private final Cache<RunRequest, LoadedProject> projects = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(RUNS)
            .softValues()
            .build();
    private final Cache<String, QueryResult> results = CacheBuilder.newBuilder()
            .maximumSize(QuerySession.MAX_QUERIES)
            .softValues()
            .build();

    Caches(ObjectStore store) {
        this.store = store;
    }

    Invocation invocation(S3Path folder) {
        return invocations
                .asMap()
                .computeIfAbsent(folder, _ -> store.readJson(Invocation.pathIn(folder), Invocation.class));
    }

    /** Those of a run that has been read. Without its plan, no function can have come by any. */
    Secrets secrets(S3Path folder) {
        return invocations.getIfPresent(folder) instanceof Invocation known ? known.secrets() : Secrets.NONE;
    }

    LoadedProject load(RunRequest request) {
        return projects.asMap().computeIfAbsent(request.with(RunOption.RUN_KEY, null), key -> {
            ProjectBundle bundle = ProjectBundle.fromZip(store.read(requireNonNull(key.project())));
            return new LoadedProject(bundle, Project.load(bundle, key));
        });
    }

    Map<String, QueryResult> results() {
        return results.asMap();
    }
}
