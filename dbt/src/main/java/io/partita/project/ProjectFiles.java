package io.partita.project;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a project's files define.
 *
 * @param packages the project itself, then its installed packages
 */
public record ProjectFiles(
        List<DbtPackage> packages, Vars vars, List<Declaration> declarations, List<String> warnings) {
    public static ProjectFiles read(
            ProjectBundle bundle, Map<String, @Nullable Object> overrides, Environment environment) {
        YamlRenderer renderer = YamlRenderer.forProject(bundle.target(), overrides, environment);
        Map<String, DbtPackage> packages = new LinkedHashMap<>();
        for (String dir :
                Stream.concat(Stream.of(""), bundle.packageDirs().stream()).toList()) {
            DbtPackage found = DbtPackage.read(bundle, dir, renderer);
            if (packages.putIfAbsent(found.name(), found) != null) {
                throw found.settings().error("another package is also named '" + found.name() + "'. Remove one");
            }
        }
        List<DbtPackage> all = List.copyOf(packages.values());
        Vars vars = new Vars(overrides, all.getFirst());
        List<String> warnings = new ArrayList<>(bundle.warnings());
        List<Declaration> declarations = new ArrayList<>();
        for (DbtPackage owner : all) {
            YamlRenderer withVars = YamlRenderer.forProject(bundle.target(), vars.visibleTo(owner), environment);
            Properties properties = new Properties(bundle, owner, withVars, warnings::add);
            declarations.addAll(new PackageNodes(bundle, owner, properties).declarations());
            properties.warnOfUnused();
        }
        warnings.addAll(Configs.unusedPaths(all.getFirst(), declarations));
        return new ProjectFiles(all, vars, List.copyOf(declarations), List.copyOf(warnings));
    }

    public DbtPackage root() {
        return packages.getFirst();
    }
}
