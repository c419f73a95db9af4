package io.partita.base;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A failure that retrying the step cannot mend. Its message is for the user, and names the file, the place, the cause
 * and the fix. Programs go by its {@link #code}, which is {@link ErrorCode#INVALID_INPUT} unless one is given.
 *
 * <p>The state machines recognise it by its class name, and retry everything else. That is why it has no subclasses.
 */
public final class PartitaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private boolean placed;

    public PartitaException(String message) {
        this(message, null);
    }

    /** If a {@code PartitaException} is among the causes, this one has the same code. */
    public PartitaException(String message, @Nullable Throwable cause) {
        this(codeOf(cause), message, cause);
    }

    public PartitaException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public PartitaException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    private static ErrorCode codeOf(@Nullable Throwable cause) {
        return switch (cause) {
            case null -> ErrorCode.INVALID_INPUT;
            case PartitaException known -> known.code;
            default -> codeOf(cause.getCause());
        };
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** The same failure, with a file or another place in front of its message. */
    public PartitaException at(String place) {
        PartitaException located = new PartitaException(place + ": " + getMessage(), this);
        located.placed = true;
        return located;
    }

    /** As {@link #at}, unless that has already named a place. */
    public PartitaException atUnlessPlaced(String place) {
        return placed ? this : at(place);
    }
}
