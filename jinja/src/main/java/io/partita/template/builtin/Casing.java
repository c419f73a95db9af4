package io.partita.template.builtin;

import io.partita.template.value.Limits;
import io.partita.template.value.Text;
import java.util.regex.Pattern;

/** Python's and Jinja's rules for upper and lower case. */
final class Casing {
    private static final Pattern CASED_RUN = Pattern.compile("[\\p{IsLowercase}\\p{IsUppercase}\\p{IsTitlecase}]+");
    private static final Pattern WORD = Pattern.compile("(?U)[^-\\s({\\[<]+");

    private Casing() {}

    static String capitalize(String text) {
        String first = Text.head(text, 1);
        String upper = Text.upper(first);
        String initial = Text.head(upper, 1);
        return initial + Text.lower(upper.substring(initial.length()) + text.substring(first.length()));
    }

    /** {@code str.title}, for which anything without case ends a word. */
    static String title(String text) {
        return Text.replaceAll(CASED_RUN, text, word -> capitalize(word.group()));
    }

    /** The {@code title} filter, for which only spaces, hyphens and opening brackets end a word. */
    static String titleWords(String text) {
        return Text.replaceAll(WORD, text, word -> {
            String first = Text.head(word.group(), 1);
            return Text.upper(first) + Text.lower(word.group().substring(first.length()));
        });
    }

    static String swap(String text) {
        return Text.join(
                "",
                text.codePoints()
                        .mapToObj(Character::toString)
                        .map(character -> isUpper(character) ? Text.lower(character) : Text.upper(character)));
    }

    static boolean isLower(String text) {
        Limits.visit(16 + 2L * text.length());
        return text.codePoints().anyMatch(Character::isLowerCase)
                && text.codePoints().noneMatch(Character::isUpperCase);
    }

    static boolean isUpper(String text) {
        Limits.visit(16 + 2L * text.length());
        return text.codePoints().anyMatch(Character::isUpperCase)
                && text.codePoints().noneMatch(Character::isLowerCase);
    }

    static boolean isTitle(String text) {
        return CASED_RUN.matcher(Limits.metered(text)).find() && title(text).equals(text);
    }
}
