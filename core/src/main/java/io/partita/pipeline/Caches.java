package io.partita.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunRequest;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.replay.QuerySession;
import io.partita.spi.ObjectStore;
import io.partita.task.Invocation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a warm Lambda keeps between invocations. None of it ever changes, so none of it can be stale. */
final class Caches {
    private static final int RUNS = 4;

    private record ProjectKey(S3Path bundle, Map<String, @Nullable Object> vars) {}

    record LoadedProject(ProjectBundle bundle, Project project) {}

    private final ObjectStore store;
    private final Cache<S3Path, Invocation> invocations =
            CacheBuilder.newBuilder().maximumSize(RUNS).build();
    private final Cache<ProjectKey, LoadedProject> projects = CacheBuilder.newBuilder()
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

    LoadedProject load(RunRequest request) {
        return projects.asMap()
                .computeIfAbsent(new ProjectKey(requireNonNull(request.project()), request.vars()), key -> {
                    ProjectBundle bundle = ProjectBundle.fromZip(store.read(key.bundle));
                    return new LoadedProject(bundle, Project.load(bundle, key.vars));
                });
    }

    Map<String, QueryResult> results() {
        return results.asMap();
    }
}
