package io.partita.project;

import io.partita.base.PartitaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects from disk the files of a project and of its installed packages. */
final class ProjectFolder {
    private final Path root;
    private final YamlRenderer renderer;
    private final NavigableMap<String, byte[]> files = new TreeMap<>();
    private final List<String> packageDirs = new ArrayList<>();

    ProjectFolder(Path root, YamlRenderer renderer) {
        this.root = root;
        this.renderer = renderer;
        Settings paths = collect("");
        String installPath =
                Folder.normalize(paths.text("packages-install-path").orElse("dbt_packages"));
        for (Path installed : list(root.resolve(installPath), 1)) {
            if (Files.isRegularFile(installed.resolve(DbtPackage.FILE))) {
                packageDirs.add(installPath + installed.getFileName() + "/");
            }
        }
        Stream.of(NamedSelectors.FILE, Catalogs.FILE)
                .filter(file -> Files.isRegularFile(root.resolve(file)))
                .forEach(this::add);
        packageDirs.forEach(this::collect);
        requirePackagesInstalled(installPath);
    }

    NavigableMap<String, byte[]> files() {
        return files;
    }

    List<String> packageDirs() {
        return packageDirs;
    }

    static Settings projectFile(Path root, String packageDir) {
        if (!Files.isRegularFile(root.resolve(packageDir + DbtPackage.FILE))) {
            throw new PartitaException("There is no " + DbtPackage.FILE + " in "
                    + root.toAbsolutePath().normalize()
                    + ". Run from a dbt project's folder, or name one with --project-dir");
        }
        return yaml(root, packageDir + DbtPackage.FILE);
    }

    private static Settings yaml(Path root, String file) {
        return Yaml.parse(file, SourceText.decode(file, SourceText.read(root.resolve(file))));
    }

    private Settings collect(String packageDir) {
        Settings paths = renderer.render(projectFile(root, packageDir).only(Folder::isPathKey));
        add(packageDir + DbtPackage.FILE);
        GoogleKeys.requireNoneIn(
                packageDir + DbtPackage.FILE,
                SourceText.decode(DbtPackage.FILE, SourceText.read(root.resolve(packageDir + DbtPackage.FILE))));
        IgnoreFile ignored = IgnoreFile.in(root.resolve(packageDir));
        for (Folder kind : Folder.values()) {
            if (kind == Folder.LOADS && !packageDir.isEmpty()) {
                continue;
            }
            for (String path : kind.paths(paths)) {
                Path folder = root.resolve(packageDir + path);
                for (Path found : list(folder, Integer.MAX_VALUE)) {
                    String file = path + folder.relativize(found).toString().replace('\\', '/');
                    if (kind.reads(file) && !isScratch(found) && Files.isRegularFile(found) && !ignored.covers(file)) {
                        add(packageDir + file);
                    }
                }
            }
        }
        return paths;
    }

    /** Editors and archivers leave such files beside the real ones. */
    private static boolean isScratch(Path file) {
        return ".#~".indexOf(String.valueOf(file.getFileName()).charAt(0)) >= 0;
    }

    /** A key is left out of a load, which has no use for it, and refused elsewhere. Rows are taken as they are. */
    private void add(String file) {
        byte[] content = SourceText.read(root.resolve(file));
        if (file.startsWith("loads/")) {
            GoogleKeys.uploadable(file, Folder.LOADS.defines(file) ? AwsKeys.cutOut(content) : content)
                    .ifPresent(rest -> files.put(file, rest));
            return;
        }
        if (!Folder.SEEDS.defines(file)) {
            GoogleKeys.requireNoValueIn(file, content);
        }
        files.put(file, content);
    }

    private static List<Path> list(Path folder, int depth) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> found = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return found.filter(path -> !path.equals(folder)).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw new PartitaException(
                    folder + ": this folder cannot be read. Check its permissions and links (" + e.getMessage() + ")",
                    e);
        }
    }

    private void requirePackagesInstalled(String installPath) {
        for (String file : List.of("packages.yml", "dependencies.yml")) {
            int wanted = Files.isRegularFile(root.resolve(file))
                    ? yaml(root, file).sections("packages").size()
                    : 0;
            if (wanted > packageDirs.size()) {
                throw new PartitaException(file + ": it lists " + wanted + " package(s), but " + installPath + " holds "
                        + packageDirs.size() + ". Install them with `partita deps`");
            }
        }
    }
}
