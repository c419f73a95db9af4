package io.partita.template.value;

import io.partita.base.PartitaException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of one call. The body of a {@code {% call %}} block arrives as the keyword {@code caller}. */
public record Arguments(List<@Nullable Object> positional, Map<String, @Nullable Object> keywords) {
    public static Arguments of(@Nullable Object... positional) {
        return new Arguments(Arrays.<@Nullable Object>asList(positional), new LinkedHashMap<>());
    }

    /**
     * Matches the values to parameters as Python does, refusing extra, unknown and repeated ones.
     *
     * @param function the name that error messages use
     */
    public Bound bind(String function, String... parameters) {
        return bind(function, List.of(parameters));
    }

    Bound bind(String function, List<String> parameters) {
        if (positional.size() > parameters.size()) {
            throw new PartitaException("%s() takes at most %d argument(s), but %d were given"
                    .formatted(function, parameters.size(), positional.size()));
        }
        Map<String, @Nullable Object> values = new HashMap<>(keywords);
        for (int index = 0; index < positional.size(); index++) {
            if (keywords.containsKey(parameters.get(index))) {
                throw new PartitaException(function + "() got multiple values for '" + parameters.get(index) + "'");
            }
            values.put(parameters.get(index), positional.get(index));
        }
        for (String keyword : keywords.keySet()) {
            if (!parameters.contains(keyword)) {
                throw new PartitaException(function + "() got an unexpected keyword argument '" + keyword + "'");
            }
        }
        return new Bound(function, values);
    }

    /** The same call without its first {@code count} positional values. */
    public Arguments skip(int count) {
        return new Arguments(positional.subList(Math.min(count, positional.size()), positional.size()), keywords);
    }

    /** Arguments by parameter name. Each getter without a fallback fails if the argument was not given. */
    public record Bound(String function, Map<String, @Nullable Object> values) {
        public boolean has(String name) {
            return values.containsKey(name);
        }

        public @Nullable Object get(String name) {
            if (!has(name)) {
                throw new PartitaException(function + "() is missing the argument '" + name + "'");
            }
            return values.get(name);
        }

        public @Nullable Object get(String name, @Nullable Object fallback) {
            return has(name) ? values.get(name) : fallback;
        }

        public String string(String name) {
            if (get(name) instanceof String text) {
                return text;
            }
            throw wrongType(name, "a string");
        }

        /** The string, or the fallback if the argument is missing or None. */
        public String string(String name, String fallback) {
            return values.get(name) == null ? fallback : string(name);
        }

        /** The string, or null if the argument is missing or None. */
        public @Nullable String optionalString(String name) {
            return values.get(name) == null ? null : string(name);
        }

        public long integer(String name) {
            return switch (get(name)) {
                case Long number -> number;
                case Integer number -> number;
                case Boolean flag -> flag ? 1 : 0;
                case null, default -> throw wrongType(name, "an integer");
            };
        }

        /** The integer, or the fallback if the argument is missing or None. */
        public long integer(String name, long fallback) {
            return values.get(name) == null ? fallback : integer(name);
        }

        /** Whether the argument is true by Python's rules, or the fallback if it is missing. */
        public boolean flag(String name, boolean fallback) {
            return has(name) ? Values.truthy(values.get(name)) : fallback;
        }

        public PartitaException wrongType(String name, String expected) {
            if (values.get(name) instanceof Undefined undefined) {
                return undefined.failure();
            }
            return new PartitaException("the argument '%s' of %s() must be %s, not %s"
                    .formatted(name, function, expected, Values.typeName(values.get(name))));
        }
    }
}
