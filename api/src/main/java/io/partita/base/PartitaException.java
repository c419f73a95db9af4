package io.partita.base;

/**
 * A failure that trying again cannot mend. Its message is written for the user: the file, the place, the cause and
 * the fix. The state machines retry every other exception, and this class by name never, so it is final.
 */
public final class PartitaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PartitaException(String message) {
        super(message);
    }

    public PartitaException(String message, Throwable cause) {
        super(message, cause);
    }
}
