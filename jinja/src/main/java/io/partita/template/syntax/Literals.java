package io.partita.template.syntax;

import io.partita.template.value.Limits;
import io.partita.template.value.Numbers;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Python's string and integer literals. */
final class Literals {
    private static final Pattern ESCAPE =
            Pattern.compile("(?s)\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|[0-7]{1,3}|N\\{[^}]+}|.)");

    private Literals() {}

    static String unescape(String text, int line) {
        if (text.indexOf('\\') < 0) {
            return text;
        }
        return ESCAPE.matcher(text).replaceAll(match -> {
            try {
                return Matcher.quoteReplacement(meaning(match.group(1)));
            } catch (IllegalArgumentException _) {
                throw new SyntaxException(
                        line, "'" + match.group() + "' is not a valid escape; write a backslash as \\\\");
            }
        });
    }

    private static String meaning(String escape) {
        return switch (escape.charAt(0)) {
            case '\n' -> "";
            case '\\', '\'', '"' -> escape;
            case 'a' -> "\007";
            case 'b' -> "\b";
            case 'f' -> "\f";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'v' -> "\013";
            case 'x', 'u', 'U' -> Character.toString(Integer.parseInt(escape.substring(1), 16));
            case 'N' -> Character.toString(Character.codePointOf(escape.replaceAll("^N\\{?|}$", "")));
            case '0', '1', '2', '3', '4', '5', '6', '7' -> Character.toString(Integer.parseInt(escape, 8));
            default -> "\\" + escape;
        };
    }

    static Number integer(String text) {
        String digits = text.replace("_", "").toLowerCase(Locale.ROOT);
        Limits.checkBits(digits.length());
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        return Numbers.narrow(new BigInteger(radix == 10 ? digits : digits.substring(2), radix));
    }
}
