package io.partita.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What dbt_project.yml says of a project's folders. It is read without a profile, on the user's machine. */
public final class ProjectLayout {

    private final Path folder;
    private final YamlRenderer renderer;
    private final Settings settings;

    public ProjectLayout(Path folder, Map<String, @Nullable Object> vars, Map<String, String> environment) {
        this(folder, YamlRenderer.forProfile(vars, environment::get));
    }

    private ProjectLayout(Path folder, YamlRenderer renderer) {
        Set<String> keys = Set.of("name", "clean-targets", "target-path");
        this.folder = folder.toAbsolutePath().normalize();
        this.renderer = renderer;
        this.settings = renderer.render(
                ProjectFolder.projectFile(folder, "").only(key -> keys.contains(key) || Folder.isPathKey(key)));
    }

    /** The layout of a package, read with the same vars. */
    public ProjectLayout of(Path packageFolder) {
        return new ProjectLayout(packageFolder, renderer);
    }

    public Path folder() {
        return folder;
    }

    public String name() {
        return settings.requiredText("name");
    }

    public Path packagesFolder() {
        return folder.resolve(settings.text("packages-install-path").orElse("dbt_packages"))
                .normalize();
    }

    public Path targetFolder(@Nullable Path given) {
        return folder.resolve(
                        given != null
                                ? given
                                : Path.of(settings.text("target-path").orElse("target")))
                .normalize();
    }

    /** What {@code clean} deletes. Unless the project says, that is the folder of its artifacts. */
    public List<Path> cleanTargets(@Nullable Path targetPath) {

        List<String> paths = settings.has("clean-targets")
                ? settings.texts("clean-targets")
                : List.of(targetFolder(targetPath).toString());
        return paths.stream()
                .map(path -> folder.resolve(path).normalize())
                .distinct()
                .toList();
    }

    /** The folders of its models, macros and so on, and its dbt_project.yml. */
    public List<Path> sources() {
        return Stream.concat(
                        Stream.of(DbtPackage.FILE),
                        Stream.of(Folder.values()).flatMap(kind -> kind.paths(settings).stream()))
                .map(path -> folder.resolve(path).normalize())
                .toList();
    }

    /** The text of a file beside dbt_project.yml, which is empty if there is no such file. */
    public String text(String file) {
        return Files.isRegularFile(folder.resolve(file))
                ? SourceText.decode(file, SourceText.read(folder.resolve(file)))
                : "";
    }

    /** Renders the templates in some settings. As in a profile, they may read secrets. */
    public Settings render(Settings written) {
        return renderer.render(written);
    }
}
