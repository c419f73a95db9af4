package io.partita.replay;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunRequest;
import io.partita.api.StackSettings;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.Metrics;
import io.partita.spi.ObjectStore;
import io.partita.spi.Ports;
import io.partita.spi.QueryEngine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function's connections, and the immutable things that it keeps between invocations. */
public final class Services {
    private static final int CACHED_RUNS = 4;

    private record ProjectKey(S3Path bundle, Map<String, @Nullable Object> vars) {}

    private record LoadedProject(ProjectBundle bundle, Project project) {}

    private final Ports ports;
    private final Cache<S3Path, Invocation> invocations =
            CacheBuilder.newBuilder().maximumSize(CACHED_RUNS).build();
    private final Cache<ProjectKey, LoadedProject> projects = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(CACHED_RUNS)
            .softValues()
            .build();
    private final Cache<String, QueryResult> results = CacheBuilder.newBuilder()
            .maximumSize(QuerySession.MAX_QUERIES)
            .softValues()
            .build();

    public Services(Ports ports) {
        this.ports = ports;
    }

    public StackSettings settings() {
        return ports.settings();
    }

    public ObjectStore store() {
        return ports.store();
    }

    public Catalog catalog() {
        return ports.catalog();
    }

    public QueryEngine athena() {
        return ports.queries();
    }

    public Executions executions() {
        return ports.executions();
    }

    public Metrics metrics() {
        return ports.metrics();
    }

    public Clock clock() {
        return ports.clock();
    }

    public Invocation invocation(S3Path folder) {
        return invocations
                .asMap()
                .computeIfAbsent(folder, _ -> store().readJson(Invocation.pathIn(folder), Invocation.class));
    }

    public Project project(RunRequest request) {
        return load(request).project;
    }

    public ProjectBundle bundle(RunRequest request) {
        return load(request).bundle;
    }

    QueryResult result(String queryId, int maxRows) {
        return results.asMap().computeIfAbsent(queryId, _ -> athena().result(queryId, maxRows));
    }

    private LoadedProject load(RunRequest request) {
        ProjectKey wanted = new ProjectKey(requireNonNull(request.project()), request.vars());
        return projects.asMap().computeIfAbsent(wanted, key -> {
            ProjectBundle bundle = ProjectBundle.fromZip(store().read(key.bundle));
            return new LoadedProject(bundle, Project.load(bundle, key.vars));
        });
    }
}
