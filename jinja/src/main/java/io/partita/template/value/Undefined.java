package io.partita.template.value;

import io.partita.base.PartitaException;

/**
 * The value of something that does not exist. It prints as nothing, is false and iterates as empty; most other uses
 * fail with {@code reason}.
 */
public record Undefined(String reason) {
    /** What a look-up answers when it has nothing by that name. The engine supplies the reason. */
    public static final Undefined ABSENT = new Undefined("the value is undefined");

    public static Undefined named(String name) {
        return new Undefined("'" + name + "' is undefined");
    }

    public PartitaException failure() {
        return new PartitaException(reason);
    }
}
