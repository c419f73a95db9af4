package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.TemplateFunction;
import org.jspecify.annotations.Nullable;

/** Gives write access to a template's collections. Those that the host made unmodifiable refuse with a message. */
final class Mutable {
    private Mutable() {}

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"
    }) // A template's collections hold values of any type.
    static <T> T view(Object collection) {
        return (T) collection;
    }

    static Object guarded(Object method) {
        if (!(method instanceof TemplateFunction function)) {
            return method;
        }
        return (TemplateFunction) arguments -> {
            try {
                return function.call(arguments);
            } catch (UnsupportedOperationException e) {
                throw new PartitaException("this value cannot be changed; call .copy() on it first", e);
            }
        };
    }

    /** Does the work, and gives None as Python's changing methods do. */
    static @Nullable Object none(Runnable work) {
        work.run();
        return null;
    }
}
