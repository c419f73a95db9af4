package io.partita.template;

import io.partita.template.value.Limits;
import io.partita.template.value.TemplateFunction;
import org.jspecify.annotations.Nullable;

/** Carries the value of dbt's {@code return(value)} out to the nearest macro. */
final class Return extends RuntimeException {
    static final TemplateFunction FUNCTION = arguments -> {
        Limits.spend(20);
        throw new Return(arguments.bind("return", "data").get("data"));
    };

    private static final long serialVersionUID = 1L;

    private final transient @Nullable Object value;
    private int line;

    private Return(@Nullable Object value) {
        super(null, null, false, false);
        this.value = value;
    }

    @Nullable
    Object value() {
        return value;
    }

    /** The line of the outermost call that it has left. */
    int line() {
        return line;
    }

    Return leaving(int callLine) {
        line = callLine;
        return this;
    }
}
