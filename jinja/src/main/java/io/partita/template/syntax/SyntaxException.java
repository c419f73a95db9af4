package io.partita.template.syntax;

import io.partita.base.PartitaException;

/** Text that is not a template. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;
    private final PartitaException failure;

    SyntaxException(int line, String reason) {
        this(line, new PartitaException(reason));
    }

    SyntaxException(int line, PartitaException failure) {
        super(failure);
        this.line = line;
        this.failure = failure;
    }

    public int line() {
        return line;
    }

    public PartitaException failure() {
        return failure;
    }
}
