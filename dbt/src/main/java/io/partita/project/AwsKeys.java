package io.partita.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts out the credentials with which Embulk reads S3. A load reads with the stack's role, and never needs them. */
final class AwsKeys {
    /** Elsewhere, these names may be those of columns. */
    private static final Pattern INPUT = Pattern.compile("(?dm)^in *+:.*+(?:\\n(?!\\w).*+)*+");

    private static final String LIQUID = "\\{[{%].*?[}%]}";
    private static final Pattern OPTION = Pattern.compile(
            "(?d)\\b((?:secret_access_key|session_token|password)[\"']? *+: ++)(?:\"(?:L|[^\"\\n])*+\"|'(?:L|[^'\\n])*+'|(?:L|[^,}\\n])++)"
                    .replace("L", LIQUID));

    private AwsKeys() {}

    /** Takes a load, or an include that holds some options of its input. Lines keep their numbers. */
    static byte[] cutOut(byte[] load) {
        // This charset keeps every byte.
        String text = new String(load, ISO_8859_1);
        boolean isPart = !INPUT.matcher(text).find() && text.contains("access_key_id");
        String rest = isPart
                ? cutOut(text)
                : INPUT.matcher(text).replaceAll(input -> Matcher.quoteReplacement(cutOut(input.group())));
        return rest.getBytes(ISO_8859_1);
    }

    private static String cutOut(String options) {
        return OPTION.matcher(options).replaceAll("$1removed");
    }
}
