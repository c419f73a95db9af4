package io.partita.pipeline;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunRequest;
import io.partita.artifact.Secrets;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.replay.QuerySession;
import io.partita.spi.ObjectStore;
import io.partita.task.Invocation;
import java.util.Map;

/** What a warm Lambda keeps between invocations. None of it ever changes, so none of it can be stale. */
final class Caches {
    static final int RUNS = 4;

    private final ObjectStore store;
    private final Cache<S3Path, Invocation> invocations =
            CacheBuilder.newBuilder().maximumSize(RUNS).build();
    private final ProjectCache projects;
    private final Cache<String, QueryResult> results = CacheBuilder.newBuilder()
            .maximumSize(QuerySession.MAX_QUERIES)
            .softValues()
            .build();

    Caches(ObjectStore store, ProjectCache projects) {
        this.store = store;
        this.projects = projects;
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

    ProjectCache.LoadedProject load(RunRequest request) {
        return projects.load(store, request);
    }

    Map<String, QueryResult> results() {
        return results.asMap();
    }
}
