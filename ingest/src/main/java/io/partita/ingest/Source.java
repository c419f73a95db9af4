package io.partita.ingest;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * The bytes of one file.
 *
 * @param name as messages give it
 * @param content gives the same bytes each time: a file's notation may take a second reading to settle
 */
public record Source(String name, Supplier<InputStream> content) {
    public static Source of(String name, byte[] content) {
        return new Source(name, () -> new ByteArrayInputStream(content));
    }
}
