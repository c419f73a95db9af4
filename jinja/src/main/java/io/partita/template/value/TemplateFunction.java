package io.partita.template.value;

import org.jspecify.annotations.Nullable;

/**
 * Something a template can call. A {@code PartitaException} from it is reported with the template's file and line;
 * any other exception passes through the engine untouched.
 */
@FunctionalInterface
public interface TemplateFunction {
    @Nullable
    Object call(Arguments arguments);
}
