package io.partita.template;

import io.partita.template.value.Undefined;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a template sees besides its own. They hide built-in functions such as {@code range}. */
@FunctionalInterface
public interface Globals {
    /** The value of a name, null for None, or {@link Undefined#ABSENT}. Asked each time the name is evaluated. */
    @Nullable
    Object lookup(String name);

    /** Whether attributes, items and calls of an undefined value are undefined too, rather than errors. */
    default boolean lenient() {
        return false;
    }

    static Globals of(Map<String, ? extends @Nullable Object> values) {
        return name -> values.containsKey(name) ? values.get(name) : Undefined.ABSENT;
    }
}
