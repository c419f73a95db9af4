package io.partita.preview;

import io.partita.compile.Warehouse;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a build comes by a model's SQL.
 *
 * @param afterHooks whether it would run hooks first, which may make what the model reads
 * @param readOnly tells the statements of a template that a plan may run
 * @param snapshot for a snapshot, checks the rows of its SELECT and gives the query of the versions to write
 */
public record Rendering(
        boolean afterHooks,
        Warehouse live,
        Predicate<String> readOnly,
        Function<Warehouse, String> compile,
        @Nullable UnaryOperator<String> snapshot) {}
