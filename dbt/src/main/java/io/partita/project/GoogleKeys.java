package io.partita.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.partita.base.PartitaException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps keys to Google Cloud out of what is uploaded. Embulk's users have them in, or beside, their configurations. */
public final class GoogleKeys {
    private static final String ADVICE =
            "a key to Google Cloud, which must not be uploaded. Remove it, and deploy with googleProvider, or with googleSecret set to the ARN of a secret that holds it";

    private static final int LARGEST_KEY_FILE = 64 << 10;
    private static final Pattern PRIVATE_KEY = Pattern.compile("private_key\\W{1,20}BEGIN (RSA )?PRIVATE KEY");
    private static final Pattern REFRESH_TOKEN = Pattern.compile("refresh_token\\\\?[\"']\\s*:");
    private static final Pattern CLIENT_SECRET = Pattern.compile("client_secret\\\\?[\"']\\s*:");
    /** How the secret part of a key begins, in any syntax. An example in a doc, or a column's name, has none. */
    private static final List<Pattern> VALUES = List.of(
            Pattern.compile("BEGIN (RSA )?PRIVATE KEY-----[\\s\\\\nr]*+MII[\\w+/]{40}"),
            Pattern.compile("refresh_token\\W{1,40}1//[\\w-]{40}"));
    /** The option, with the lines indented below it. Only a line feed ends a line, as 0x85 is part of a letter. */
    private static final Pattern OPTION =
            Pattern.compile("(?dm)^( *+)json_keyfile *+:.*+(?:(?:\\n[ \\t\\r]*+$)*+\\n\\1 .*+)*+");

    private GoogleKeys() {}

    static boolean isIn(String text) {
        return hasValue(text)
                || PRIVATE_KEY.matcher(text).find()
                || (REFRESH_TOKEN.matcher(text).find()
                        && CLIENT_SECRET.matcher(text).find());
    }

    private static boolean hasValue(String text) {
        return VALUES.stream().anyMatch(value -> value.matcher(text).find());
    }

    /** Refuses a setting that holds a key. It must come before any check that would quote the setting. */
    public static void requireNoneIn(String place, @Nullable Object setting) {
        if (isIn(String.valueOf(setting))) {
            throw refusal(place);
        }
    }

    /** For code and docs, which may well speak of keys. */
    static void requireNoValueIn(String file, byte[] content) {
        if (hasValue(ascii(content))) {
            throw refusal(file);
        }
    }

    private static PartitaException refusal(String place) {
        return new PartitaException(place + ": this holds " + ADVICE);
    }

    /** Enough to find a key in, whether the file has UTF-8 or UTF-16. */
    private static String ascii(byte[] content) {
        return new String(content, ISO_8859_1).replace("\0", "");
    }

    /** What may be uploaded of a file under {@code loads/}: of a key, nothing. */
    static Optional<byte[]> uploadable(String file, byte[] content) {
        if (Folder.LOADS.defines(file)) {
            // Lines keep their numbers. This charset keeps every byte.
            String rest = OPTION.matcher(new String(content, ISO_8859_1))
                    .replaceAll(option -> Matcher.quoteReplacement(option.group(1) + "json_keyfile: removed"
                            + option.group().replaceAll("[^\\n]", "")));
            requireNoneIn(file, rest.replace("\0", ""));
            return Optional.of(rest.getBytes(ISO_8859_1));
        }
        boolean isKey = file.matches("(?is).*\\.(p12|pfx)")
                || (content.length <= LARGEST_KEY_FILE && isKeyFile(ascii(content)));
        return isKey ? Optional.empty() : Optional.of(content);
    }

    /** Rows that merely have such columns are not a key. */
    private static boolean isKeyFile(String text) {
        return isIn(text)
                && (text.contains("client_email")
                        || text.matches("(?s).*(service_account|authorized_user).*|(Bag Attributes|\\s*-----BEGIN).*"));
    }
}
