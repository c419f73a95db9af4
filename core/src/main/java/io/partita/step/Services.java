package io.partita.step;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunRequest;
import io.partita.api.StackSettings;
import io.partita.aws.Aws;
import io.partita.aws.Catalog;
import io.partita.aws.Executions;
import io.partita.aws.ObjectStore;
import io.partita.aws.Queries;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function's connections, and the immutable things that it keeps between invocations. */
public final class Services {
    private static final int CACHED_RUNS = 4;

    private record ProjectKey(S3Path bundle, Map<String, @Nullable Object> vars) {}

    private record LoadedProject(ProjectBundle bundle, Project project) {}

    private final Aws aws;
    private final StackSettings settings;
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

    public Services(Map<String, String> environment) {
        this.aws = Aws.fromEnvironment(environment);
        this.settings = StackSettings.fromEnvironment(environment);
    }

    public StackSettings settings() {
        return settings;
    }

    public ObjectStore store() {
        return new ObjectStore(aws.s3());
    }

    public Catalog catalog() {
        return new Catalog(aws.glue());
    }

    public Queries athena() {
        return new Queries(aws.athena(), settings.workgroup());
    }

    public Executions executions() {
        return new Executions(aws.sfn());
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
