package io.partita.cli;

import com.fasterxml.jackson.core.type.TypeReference;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.project.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the value of {@code --vars}. */
final class VarsOption {
    private static final String HINT = "\nWrite it as --vars '{key: value, other: 2}', with a space after each colon.";

    private VarsOption() {}

    /** The vars as they will arrive in the execution's JSON input, so that both ends render the same SQL. */
    static Map<String, @Nullable Object> parse(String yaml) {
        Map<String, @Nullable Object> vars;
        try {
            vars = Yaml.parse("--vars", yaml).values();
        } catch (PartitaException e) {
            throw new PartitaException(e.getMessage() + HINT, e);
        }
        for (String key : vars.keySet()) {
            if (key.contains(":") && vars.get(key) == null) {
                throw new PartitaException("--vars: YAML reads " + key + " as a key without a value" + HINT);
            }
        }
        try {
            return Json.MAPPER.readValue(Json.bytes(vars), new TypeReference<>() {});
        } catch (IOException | UncheckedIOException e) {
            throw new PartitaException("--vars holds a value that JSON cannot carry" + HINT, e);
        }
    }
}
