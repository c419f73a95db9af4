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
public record FileBytes(String name, Supplier<InputStream> content) {
    public static FileBytes of(String name, byte[] content) {
        return new FileBytes(name, () -> new ByteArrayInputStream(content));
    }
}
