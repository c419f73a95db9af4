package io.partita.compile;

import io.partita.template.value.Arguments;
import io.partita.template.value.Values;
import org.jspecify.annotations.Nullable;

/** What a call of {@code ref} or {@code source} names. */
sealed interface Reference {
    record Ref(
            @Nullable String packageName,
            String name,
            @Nullable String version) implements Reference {
        static Ref of(Arguments arguments) {
            Arguments.Bound call = arguments.positional().size() == 1
                    ? arguments.bind("ref", "name", "v", "version")
                    : arguments.bind("ref", "package", "name", "v", "version");
            Object version = call.get("version", null) == null ? call.get("v", null) : call.get("version");
            return new Ref(
                    call.optionalString("package"), call.string("name"), version == null ? null : Values.str(version));
        }

        @Override
        public String toString() {
            return "ref(" + (packageName == null ? "" : "'" + packageName + "', ") + "'" + name + "'"
                    + (version == null ? "" : ", v=" + version) + ")";
        }
    }

    record Source(String source, String table) implements Reference {
        @Override
        public String toString() {
            return "source('" + source + "', '" + table + "')";
        }
    }
}
