package io.partita.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import io.partita.base.PartitaException;
import io.partita.project.DbtPackage;
import io.partita.project.ProjectBundle;
import io.partita.project.ProjectFiles;
import io.partita.project.Settings;
import io.partita.template.MacroSource;
import io.partita.template.Template;
import io.partita.template.TemplateException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros of a project, of its packages and of Partita itself, by package and name. */
final class Macros {
    static final String BUILT_IN = "dbt";

    static final String BUILT_IN_FILE = "built-in ";
    private static final String DEFAULT_PREFIX = "default__";
    private static final Map<String, Macro> BUILT_INS = readBuiltIns();

    record Macro(String packageName, MacroSource definition) {}

    private final Map<String, Map<String, Macro>> byPackage = new LinkedHashMap<>();
    private final Map<String, List<String>> searchOrders = new HashMap<>();
    private final String root;

    Macros(ProjectBundle bundle, ProjectFiles files, Consumer<String> warnings) {
        root = files.root().name();
        for (DbtPackage owner : files.packages()) {
            Map<String, Macro> macros = new HashMap<>();
            for (String file : owner.macroFiles(bundle)) {
                try {
                    Template.parse(file, bundle.text(file)).macros().forEach(found -> add(macros, owner.name(), found));
                } catch (TemplateException e) {
                    if (owner.isRoot()) {
                        throw e;
                    }
                    warnings.accept(e.getMessage() + ". The macros of this file cannot be used");
                }
            }
            byPackage.put(owner.name(), macros);
        }
        byPackage.put(BUILT_IN, BUILT_INS);
        for (Settings entry : files.root().settings().sections("dispatch")) {
            searchOrders.put(entry.requiredText("macro_namespace"), entry.texts("search_order"));
        }
    }

    private static Map<String, Macro> readBuiltIns() {
        Map<String, Macro> macros = new HashMap<>();
        for (String file : List.of(
                "names.sql",
                "tests.sql",
                "expressions.sql",
                "dates.sql",
                "freshness.sql",
                "relations.sql",
                "building.sql",
                "snapshots.sql",
                "incremental.sql")) {
            try {
                String source = Resources.toString(Resources.getResource(Macros.class, file), UTF_8);
                Template.parse(BUILT_IN_FILE + file, source).macros().forEach(found -> add(macros, BUILT_IN, found));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Map.copyOf(macros);
    }

    private static void add(Map<String, Macro> macros, String packageName, MacroSource definition) {
        String name = switch (definition.kind()) {
            case MACRO -> definition.name();
            case TEST, DATA_TEST -> "test_" + definition.name();
            case MATERIALIZATION -> Materializations.macroName(definition.name(), requireNonNull(definition.adapter()));
            case SNAPSHOT, DOCS -> null;
        };
        Macro other = name == null ? null : macros.put(name, new Macro(packageName, definition));
        if (other != null && !other.definition().file().equals(definition.file())) {
            throw new PartitaException(definition.file() + ":" + definition.line() + ": the macro '" + name
                    + "' is also defined in " + other.definition().file() + ". Rename or remove one of them");
        }
    }

    Map<String, Map<String, Macro>> byPackage() {
        return byPackage;
    }

    boolean hasPackage(String name) {
        return byPackage.containsKey(name);
    }

    /** The first of the packages to have the macro. */
    Optional<Macro> find(String name, List<String> packages) {
        for (String packageName : packages) {
            Macro macro = byPackage.getOrDefault(packageName, Map.of()).get(name);
            if (macro != null) {
                return Optional.of(macro);
            }
        }
        return Optional.empty();
    }

    /** The macros of a name in the project and its packages. */
    List<Macro> definitions(String name) {
        return byPackage.keySet().stream()
                .filter(owner -> !owner.equals(BUILT_IN))
                .flatMap(owner -> find(name, List.of(owner)).stream())
                .toList();
    }

    /** The macro that dbt would call in the place of one of its own, for a node of some package. */
    Optional<Macro> replacement(String name, boolean dispatched, String packageName) {
        Stream<Macro> byDispatch = searchOrders.getOrDefault(BUILT_IN, List.of(root)).stream()
                .takeWhile(owner -> dispatched && !owner.equals(BUILT_IN))
                .flatMap(owner -> variants(name).stream().flatMap(variant -> find(variant, List.of(owner)).stream()));
        return find(name, List.of(packageName, root)).or(byDispatch::findFirst);
    }

    /** The packages in which a node of the given package finds a macro by its bare name. */
    List<String> visibleFrom(String packageName) {
        return List.of(packageName, root, BUILT_IN);
    }

    /** Whether the name stands for a built-in macro that projects may override by dispatch. */
    static boolean isDispatchedBuiltIn(String name) {
        return BUILT_INS.containsKey(DEFAULT_PREFIX + name);
    }

    /** The Athena or default variant of a macro, as {@code adapter.dispatch} finds it. */
    Macro dispatch(String name, @Nullable String namespace, String callingPackage) {
        List<String> variants = variants(name);
        List<List<String>> groups = namespace == null || !hasPackage(namespace)
                ? List.of(visibleFrom(callingPackage))
                : searchOrders.getOrDefault(namespace, List.of(root, namespace)).stream()
                        .map(List::of)
                        .toList();
        return groups.stream()
                .flatMap(packages -> variants.stream().flatMap(variant -> find(variant, packages).stream()))
                .findFirst()
                .orElseThrow(() -> new PartitaException("there is no macro named " + String.join(" or ", variants)
                        + " in "
                        + groups.stream().flatMap(List::stream).distinct().toList()));
    }

    private static List<String> variants(String name) {
        return List.of("athena__" + name, DEFAULT_PREFIX + name);
    }

    /** Every macro that a use of the name might call, in any package and by any dispatch. */
    Stream<Macro> candidates(String name) {
        return Stream.concat(Stream.of(name), variants(name).stream())
                .flatMap(variant ->
                        byPackage.keySet().stream().flatMap(owner -> find(variant, List.of(owner)).stream()));
    }

    Set<String> names() {
        return byPackage.values().stream()
                .flatMap(macros -> macros.keySet().stream())
                .map(name -> name.replaceFirst("^" + DEFAULT_PREFIX, ""))
                .collect(Collectors.toSet());
    }
}
