package io.partita.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;

/** Names and tokens that come out the same each time they are worked out from the same parts. */
public final class Digests {
    private Digests() {}

    /** 64 hexadecimal digits. */
    public static String of(List<String> parts) {
        Hasher hasher = Hashing.sha256().newHasher();
        parts.forEach(part -> hasher.putInt(part.length()).putString(part, UTF_8));
        return hasher.hash().toString();
    }

    public static String of(String... parts) {
        return of(List.of(parts));
    }
}
