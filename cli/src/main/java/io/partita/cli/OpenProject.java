package io.partita.cli;

import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Secrets;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.Node;
import io.partita.project.Placement;
import io.partita.project.ProjectBundle;
import io.partita.project.Target;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A project that has been read from its folder and found sound. */
record OpenProject(Path folder, ProjectBundle bundle, Project project, RunRequest request, TargetFolder target) {
    static OpenProject read(
            Path folder,
            @Nullable Path profilesDir,
            @Nullable String target,
            @Nullable Path targetPath,
            RunRequest request,
            Map<String, String> environment) {
        ProjectBundle bundle = Project.pack(folder, profilesDir, target, request, environment);
        Project project = Project.load(bundle, request);
        return new OpenProject(
                folder, bundle, project, request, TargetFolder.of(folder, targetPath, project, request, environment));
    }

    /** Every bucket that the profile or a model names. */
    Set<String> buckets() {
        Target profile = project.target();
        Set<String> buckets = new TreeSet<>();
        for (String uri : Arrays.asList(profile.s3StagingDir(), profile.s3DataDir(), profile.s3TmpTableDir())) {
            Optional.ofNullable(uri).flatMap(S3Path::tryParse).ifPresent(path -> buckets.add(path.bucket()));
        }
        for (Node node : project.nodes()) {
            Placement placement = node.config().placement();
            for (S3Path path : Arrays.asList(placement.externalLocation(), placement.dataDir(), placement.tmpDir())) {
                Optional.ofNullable(path).map(S3Path::bucket).ifPresent(buckets::add);
            }
        }
        return buckets;
    }

    /** A secret that the command or the bundle hands to the stack goes by its name too, to be masked there. */
    RunRequest namingSecrets(Map<String, String> environment) {
        Map<String, @Nullable Object> vars = new LinkedHashMap<>(request.vars());
        vars.putAll(Secrets.within(request.dbtArguments() + " " + bundle.settings(), environment));
        return request.with(RunOption.VARS, vars);
    }
}
