package io.partita.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.spi.ObjectStore;

/** The projects that have been read most recently, each under the options of its run. An uploaded one never changes. */
public final class ProjectCache {
    record LoadedProject(ProjectBundle bundle, Project project) {}

    private final Cache<RunRequest, LoadedProject> projects;

    public ProjectCache(int size) {
        projects = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(size)
                .softValues()
                .build();
    }

    LoadedProject load(ObjectStore store, RunRequest request) {
        return projects.asMap().computeIfAbsent(request.with(RunOption.RUN_KEY, null), key -> {
            ProjectBundle bundle = ProjectBundle.fromZip(store.read(requireNonNull(key.project())));
            return new LoadedProject(bundle, Project.load(bundle, key));
        });
    }
}
