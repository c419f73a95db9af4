package io.partita.compile;

import static java.util.Objects.requireNonNull;

import io.partita.compile.Macros.Macro;
import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the macros that a template calls from its text, without rendering it, so every branch counts. */
final class MacroCalls {
    private static final Pattern SIGN = Pattern.compile("(?<opens>\\{[{%])|(?<closes>[}%]})|(?<![\\w.])(?:"
            + "adapter\\.dispatch\\s*+\\(\\s*+(?:macro_name\\s*+=\\s*+)?['\"](?<dispatched>\\w++)"
            + "|(?:(?<owner>\\w++)\\.)?(?<name>\\w++)\\s*+\\()");

    private final Macros macros;
    private final IdentityHashMap<Macro, String> names = new IdentityHashMap<>();

    /** A built-in macro that has only its default variant goes by the name that templates call it by. */
    MacroCalls(Macros macros) {
        this.macros = macros;
        macros.byPackage()
                .forEach((owner, own) -> own.forEach((name, macro) -> {
                    String plain = name.replaceFirst("^default__", "");
                    names.put(macro, owner.equals(Macros.BUILT_IN) && !own.containsKey(plain) ? plain : name);
                }));
    }

    Set<Macro> all() {
        return names.keySet();
    }

    String nameOf(Macro macro) {
        return requireNonNull(names.get(macro));
    }

    String idOf(Macro macro) {
        return "macro." + macro.packageName() + "." + nameOf(macro);
    }

    /** Those of its template, its hooks, its generic test and its materialization. */
    List<String> of(ParsedNode resource) {
        Declaration node = resource.declaration();
        StringBuilder text = new StringBuilder(node.code());
        if (node.genericTest() instanceof GenericTest test) {
            text.append("{{ " + test.macro() + "() ").append(test.arguments().values());
        }
        Stream.of(Configs.PRE_HOOK, Configs.POST_HOOK)
                .map(resource.config()::get)
                .forEach(text::append);
        String materialization = "materialization_" + NodeView.config(resource).get("materialized");
        return Stream.concat(
                        calledIn(text.toString(), node.owner().name()).stream(),
                        Stream.of("_athena", "_default")
                                .flatMap(adapter -> macros.definitions(materialization + adapter).stream())
                                .map(this::idOf))
                .toList();
    }

    List<String> of(Macro macro) {
        return List.copyOf(calledIn(macro.definition().body(), macro.packageName()));
    }

    private Set<String> calledIn(String text, String caller) {
        Set<String> ids = new LinkedHashSet<>();
        boolean inTag = false;
        for (Matcher sign = SIGN.matcher(text); sign.find(); ) {
            inTag = sign.group("opens") != null || (inTag && sign.group("closes") == null);
            if (sign.group("dispatched") instanceof String name) {
                macros.candidates(name)
                        .filter(variant -> !variant.definition().name().equals(name))
                        .forEach(variant -> ids.add(idOf(variant)));
            } else if (sign.group("name") instanceof String name) {
                List<String> packages =
                        sign.group("owner") == null ? macros.visibleFrom(caller) : List.of(sign.group("owner"));
                Macro called = macros.find(name, packages).orElse(null);
                if (called == null && packages.contains(Macros.BUILT_IN) && Macros.isDispatchedBuiltIn(name)) {
                    called = macros.dispatch(name, Macros.BUILT_IN, caller);
                }
                // SQL has functions with the names of built-in macros, such as concat.
                if (called != null && (inTag || !called.packageName().equals(Macros.BUILT_IN))) {
                    ids.add(idOf(called));
                }
            }
        }
        return ids;
    }
}
