package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateFunction;
import org.jspecify.annotations.Nullable;

/** Gives write access to a template's collections. Those that the host made unmodifiable refuse with a message. */
final class Mutable {
    private Mutable() {}

    /** A method of a list, a dict or a set, or {@link Undefined#ABSENT}. */
    @SuppressWarnings("unchecked") // A template's collections hold values of any type.
    static <T> Object method(Members<T> methods, Object collection, String name) {
        Object method = methods.bind((T) collection, name);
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
