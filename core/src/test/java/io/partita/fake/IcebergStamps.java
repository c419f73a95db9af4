package io.partita.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.S3Path;
import java.time.Instant;
import java.util.regex.Pattern;

/** Iceberg's library reads the wall clock. Its metadata gets the fake clock's time instead, as it is stored. */
final class IcebergStamps {
    private static final Pattern STAMP = Pattern.compile("-ms\":(\\d{13})");

    private IcebergStamps() {}

    static byte[] corrected(S3Path path, byte[] content, Instant now) {
        if (!path.key().endsWith(".metadata.json")) {
            return content;
        }
        return STAMP.matcher(new String(content, UTF_8))
                .replaceAll(stamp -> "-ms\":" + Math.min(Long.parseLong(stamp.group(1)), now.toEpochMilli()))
                .getBytes(UTF_8);
    }
}
