package io.partita.ingest;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;

/** A file that gives no table as it is. The message names the file, the place, the cause and the fix. */
public final class UnreadableFile extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @FormatMethod
    UnreadableFile(String file, @FormatString String why, Object... details) {
        super(file + ": " + why.formatted(details));
    }
}
