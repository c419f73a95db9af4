package io.partita.spi;

/** A failure that another try may get past. The state machines retry the step. */
public final class PassingFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PassingFailure(String message) {
        super(message);
    }

    public PassingFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
