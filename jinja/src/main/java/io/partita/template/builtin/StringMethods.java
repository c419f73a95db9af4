package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.Text;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of strings. */
final class StringMethods {
    private static final Pattern IDENTIFIER =
            Pattern.compile("[\\p{L}\\p{Nl}_][\\p{L}\\p{Nl}\\p{Nd}\\p{Mn}\\p{Mc}\\p{Pc}]*");

    static final Members<String> ALL = new Members<String>()
            .add("lower", (text, _) -> Text.lower(text))
            .add("upper", (text, _) -> Text.upper(text))
            .add("casefold", (text, _) -> Text.lower(Text.upper(text)))
            .add("capitalize", (text, _) -> Casing.capitalize(text))
            .add("title", (text, _) -> Casing.title(text))
            .add("swapcase", (text, _) -> Casing.swap(text))
            .add("strip(chars)", StringMethods::strip)
            .add("lstrip(chars)", (text, given) -> Text.stripStart(text, unwanted(given)))
            .add("rstrip(chars)", (text, given) -> Text.stripEnd(text, unwanted(given)))
            .add(
                    "removeprefix(prefix)",
                    (text, given) -> text.startsWith(given.string("prefix"))
                            ? text.substring(given.string("prefix").length())
                            : text)
            .add(
                    "removesuffix(suffix)",
                    (text, given) -> text.endsWith(given.string("suffix"))
                            ? text.substring(
                                    0, text.length() - given.string("suffix").length())
                            : text)
            .add("startswith(sub, start, end)", (text, given) -> Searching.hasAffix(text, given, String::startsWith))
            .add("endswith(sub, start, end)", (text, given) -> Searching.hasAffix(text, given, String::endsWith))
            .add("find(sub, start, end)", (text, given) -> Searching.find(text, given, Searching::first))
            .add("rfind(sub, start, end)", (text, given) -> Searching.find(text, given, Searching::last))
            .add("index(sub, start, end)", (text, given) -> Searching.index(text, given, Searching::first))
            .add("rindex(sub, start, end)", (text, given) -> Searching.index(text, given, Searching::last))
            .add("count(sub, start, end)", Searching::count)
            .add(
                    "replace(old, new, count)",
                    (text, given) -> Searching.replace(
                            text, given.string("old"), given.string("new"), given.integer("count", -1)))
            .add("split(sep, maxsplit)", Searching::split)
            .add("rsplit(sep, maxsplit)", Searching::splitFromEnd)
            .add("partition(sep)", (text, given) -> Searching.partition(text, given.string("sep")))
            .add("rpartition(sep)", (text, given) -> Searching.partitionFromEnd(text, given.string("sep")))
            .add(
                    "splitlines(keepends)",
                    (text, given) -> Values.elements(Text.lines(text)
                            .map(line -> line.group(given.flag("keepends", false) ? 0 : 1))
                            .limit(Limits.MAX_ELEMENTS + 1L)
                            .toList()))
            .add("join(iterable)", (text, given) -> join(text, given.get("iterable")))
            .add("ljust(width, fillchar)", (text, given) -> text + padding(text, given))
            .add("rjust(width, fillchar)", (text, given) -> padding(text, given) + text)
            .add("center(width, fillchar)", (text, given) -> center(text, given.integer("width"), fill(given)))
            .add("zfill(width)", (text, given) -> zeroFill(text, given.integer("width")))
            .add(
                    "isdigit",
                    (text, _) -> all(text, character -> Character.isDigit(character) || "²³¹".indexOf(character) >= 0))
            .add("isdecimal", (text, _) -> all(text, Character::isDigit))
            .add("isnumeric", (text, _) -> all(text, StringMethods::isNumeric))
            .add("isalpha", (text, _) -> all(text, Character::isLetter))
            .add("isalnum", (text, _) -> all(text, character -> Character.isLetter(character) || isNumeric(character)))
            .add("isspace", (text, _) -> all(text, Text::isSpace))
            .add("isascii", (text, _) -> text.isEmpty() || all(text, character -> character < 0x80))
            .add(
                    "isidentifier",
                    (text, _) -> IDENTIFIER.matcher(Limits.metered(text)).matches())
            .add("islower", (text, _) -> Casing.isLower(text))
            .add("isupper", (text, _) -> Casing.isUpper(text))
            .add("istitle", (text, _) -> Casing.isTitle(text))
            .addVariadic("format", BraceFormat::format)
            .add("format_map(mapping)", (text, given) -> BraceFormat.formatMap(text, given.get("mapping")));

    private StringMethods() {}

    static String strip(String text, Arguments.Bound given) {
        return Text.stripStart(Text.stripEnd(text, unwanted(given)), unwanted(given));
    }

    static String center(String text, long width, String fill) {
        long missing = Math.max(0, width - Text.length(text));
        long left = missing / 2 + (missing % 2) * (width % 2);
        return Text.repeat(fill, left) + text + Text.repeat(fill, missing - left);
    }

    private static IntPredicate unwanted(Arguments.Bound given) {
        String characters = given.optionalString("chars");
        if (characters == null) {
            return Text::isSpace;
        }
        return character -> {
            Limits.copy(characters.length());
            return characters.indexOf(character) >= 0;
        };
    }

    private static String join(String separator, @Nullable Object iterable) {
        List<String> parts = new ArrayList<>();
        for (Object element : Values.elements(iterable)) {
            if (!(element instanceof String part)) {
                throw new PartitaException(
                        "join() takes only strings, not " + Values.typeName(element) + "; use '| join'");
            }
            parts.add(part);
        }
        return Text.join(separator, parts.stream());
    }

    private static String padding(String text, Arguments.Bound given) {
        return Text.repeat(fill(given), given.integer("width") - Text.length(text));
    }

    private static String fill(Arguments.Bound given) {
        String fill = given.string("fillchar", " ");
        if (Text.length(fill) != 1) {
            throw new PartitaException("the fill must be exactly one character");
        }
        return fill;
    }

    private static String zeroFill(String text, long width) {
        int signLength = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, signLength) + Text.repeat("0", width - Text.length(text)) + text.substring(signLength);
    }

    private static boolean all(String text, IntPredicate test) {
        Limits.visit(text.length());
        return !text.isEmpty() && text.codePoints().allMatch(test);
    }

    private static boolean isNumeric(int character) {
        int type = Character.getType(character);
        return type == Character.DECIMAL_DIGIT_NUMBER
                || type == Character.LETTER_NUMBER
                || type == Character.OTHER_NUMBER;
    }
}
