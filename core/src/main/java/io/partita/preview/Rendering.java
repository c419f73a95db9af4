package io.partita.preview;

import io.partita.compile.Warehouse;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a build comes by a model's SQL.
 *
 * @param afterHooks whether it would run hooks first, which may make what the model reads
 * @param snapshot for a snapshot, checks the rows of its SELECT and gives the query of the versions to write
 */
public record Rendering(
        boolean afterHooks,
        Warehouse live,

        Function<Warehouse, String> compile,
        @Nullable UnaryOperator<String> snapshot) {}
