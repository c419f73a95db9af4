package io.partita.ingest;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;

/**
 * A file that gives no table as it is. The message names the file, the place, the cause and the fix, and a
 * {@link PartitaException} that wraps it takes its code.
 */
public final class UnreadableFile extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @FormatMethod
    UnreadableFile(String file, @FormatString String why, Object... details) {
        this(ErrorCode.INVALID_INPUT, file, why, details);
    }

    @FormatMethod
    UnreadableFile(ErrorCode code, String file, @FormatString String why, Object... details) {
        super(file + ": " + why.formatted(details), new PartitaException(code, why.formatted(details)));
    }
}
