package io.partita.ingest;

import com.google.common.base.Ascii;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Warnings, of which the first of each kind is kept, as a thousand files often share one habit. */
public final class Notes {
    private static final int MAX_QUOTED_LENGTH = 80;

    private final Map<String, String> byKind = new LinkedHashMap<>();

    /** A value as messages show it. */
    public static String quote(String value) {
        return "'"
                + Ascii.truncate(value, MAX_QUOTED_LENGTH, "...")
                        .replace("\n", "\\n")
                        .replaceAll("\\p{Cntrl}", " ") + "'";
    }

    public void add(String kind, Supplier<String> warning) {
        byKind.computeIfAbsent(kind, _ -> warning.get());
    }

    public Map<String, String> byKind() {
        return Collections.unmodifiableMap(byKind);
    }
}
