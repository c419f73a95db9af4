package io.partita.compile;

import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import io.partita.project.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses a node's materialization as dbt does: Athena's before a default one, then the project's before a package's. */
record Materializations(ProjectScope scope) {
    /** dbt's own, each with the adapter that it is written for. */
    private static final Map<String, String> BUILT_IN = Map.of(
            "view",
            "athena",
            "table",
            "athena",
            "incremental",
            "athena",
            "snapshot",
            "athena",
            "seed",
            "default",
            "test",
            "default",
            "unit",
            "default",
            "clone",
            "default");

    /** Without this set to false, only the project itself can replace one of dbt's own. */
    private static final String ONLY_EXPLICITLY = "require_explicit_package_overrides_for_builtin_materializations";

    static String macroName(String materialization, String adapter) {
        return "materialization_" + materialization + "_" + adapter;
    }

    /** The project's or a package's materialization of a node; empty if that is a built-in one, or unknown. */
    Optional<Macros.Macro> of(ParsedNode resource) {
        return switch (resource.type()) {
            case MODEL, SNAPSHOT, SEED, TEST -> resource.isEphemeral() ? Optional.empty() : named(nameOf(resource));
            default -> Optional.empty();
        };
    }

    static String nameOf(ParsedNode resource) {
        return resource.config()
                .text("materialized")
                .orElse(
                        resource.type() == ResourceType.MODEL
                                ? "view"
                                : resource.type().toString());
    }

    Optional<Macros.Macro> named(String name) {
        for (String adapter : List.of("athena", "default")) {
            List<Macros.Macro> found = scope.macros().definitions(macroName(name, adapter));
            Optional<Macros.Macro> own = found.stream()
                    .filter(macro -> macro.packageName().equals(scope.root().name()))
                    .findFirst();
            if (own.isPresent()) {
                return own;
            }
            if (!found.isEmpty() && mayComeFromAPackage(name)) {
                return Optional.of(only(name, found));
            }
            if (adapter.equals(BUILT_IN.get(name))) {
                break;
            }
        }
        return Optional.empty();
    }

    private boolean mayComeFromAPackage(String name) {
        return !BUILT_IN.containsKey(name)
                || !scope.root()
                        .settings()
                        .section("flags")
                        .flag(ONLY_EXPLICITLY)
                        .orElse(true);
    }

    private static Macros.Macro only(String name, List<Macros.Macro> found) {
        if (found.size() > 1) {
            throw new PartitaException(
                    "the materialization '%s' is defined in %s. Define it in the project, and call one of them"
                            .formatted(
                                    name,
                                    found.stream()
                                            .map(macro -> macro.definition().file())
                                            .collect(joining(" and "))));
        }
        return found.getFirst();
    }
}
