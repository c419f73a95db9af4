package io.partita.project;

import io.partita.base.PartitaException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a var as dbt does: the run's own first, then the project's, then those of the node's package. */
public record Vars(Map<String, @Nullable Object> overrides, DbtPackage root) {
    public Vars {
        overrides = Collections.unmodifiableMap(new LinkedHashMap<>(overrides));
    }

    public static PartitaException missing(String name, Map<String, @Nullable Object> visible) {
        return new PartitaException("the var '" + name + "' is not set. Pass it with --vars, set it in "
                + DbtPackage.FILE + ", or give var() a default." + Suggestion.among(visible.keySet(), name));
    }

    /** The vars that the nodes of a package see. */
    public Map<String, @Nullable Object> visibleTo(DbtPackage user) {
        Map<String, @Nullable Object> visible = new LinkedHashMap<>();
        for (DbtPackage definer : List.of(user, root)) {
            Settings vars = definer.settings().section("vars");
            visible.putAll(vars.values());
            if (vars.get(user.name()) instanceof Map) {
                visible.putAll(vars.section(user.name()).values());
            }
        }
        visible.putAll(overrides);
        return Collections.unmodifiableMap(visible);
    }
}
