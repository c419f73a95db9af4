package io.partita.template.value;

import io.partita.base.PartitaException;
import org.jspecify.annotations.Nullable;

/** An object with arithmetic or an order of its own, such as a date. */
public interface Operand extends TemplateObject {
    /** {@code this operator right}, or {@link Undefined#ABSENT} if the two do not combine. */
    default Object apply(PyOperator operator, @Nullable Object right) {
        return Undefined.ABSENT;
    }

    /** Negative, zero or positive as this is before, at or after the other; null if the two have no order. */
    @Nullable
    Integer order(@Nullable Object other);

    /** The text for {@code '{:specification}'.format(this)}. */
    default String format(String specification) {
        throw new PartitaException("a " + typeName() + " takes no format specification");
    }
}
