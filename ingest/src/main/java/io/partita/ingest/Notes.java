package io.partita.ingest;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Warnings, of which the first of each kind is kept, as a thousand files often share one habit. */
public final class Notes {
    private static final int MAX_QUOTED_LENGTH = 80;

    private final Map<String, String> byKind = new LinkedHashMap<>();

    /** A value as messages show it. */
    public static String quote(String value) {
        String start = Ascii.truncate(value, MAX_QUOTED_LENGTH, "...");
        return "'" + start.replace("\n", "\\n").replaceAll("\\p{Cntrl}", " ") + "'";
    }

    @FormatMethod
    public void add(String kind, String file, @FormatString String warning, Object... details) {
        byKind.computeIfAbsent(kind, _ -> file + ": " + warning.formatted(details));
    }

    public Map<String, String> byKind() {
        return Collections.unmodifiableMap(byKind);
    }
}
