package io.partita.template.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.JsonText;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Text;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The filters that make or change text. Most first turn their subject into a string. */
final class TextFilters {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern MARKUP = Pattern.compile("[&<>'\"]");
    private static final Pattern MARKUP_IN_JSON = Pattern.compile("[&<>']");

    private TextFilters() {}

    static void register(Members<@Nullable Object> filters) {
        filters.add("string", (value, _) -> Values.str(value))
                .alias("string", "safe")
                .add("lower", (value, _) -> Text.lower(Values.str(value)))
                .add("upper", (value, _) -> Text.upper(Values.str(value)))
                .add("capitalize", (value, _) -> Casing.capitalize(Values.str(value)))
                .add("title", (value, _) -> Casing.titleWords(Values.str(value)))
                .add("trim(chars)", (value, given) -> StringMethods.strip(Values.str(value), given))
                .add(
                        "center(width)",
                        (value, given) -> StringMethods.center(Values.str(value), given.integer("width", 80), " "))
                .add("replace(old, new, count)", TextFilters::replace)
                .add("indent(width, first, blank)", TextFilters::indent)
                .add("truncate(length, killwords, end, leeway)", TextFilters::truncate)
                .add(
                        "wordcount",
                        (value, _) -> WORD.matcher(Limits.metered(Values.str(value)))
                                .results()
                                .count())
                .addVariadic("format", TextFilters::format)
                .add("escape", (value, _) -> escape(Values.str(value)))
                .alias("escape", "e", "forceescape")
                .add("urlencode", (value, _) -> urlEncode(value))
                .add("tojson(indent)", TextFilters::json)
                .add("pprint", (value, _) -> PrettyPrinter.print(value));
    }

    private static String replace(@Nullable Object value, Arguments.Bound given) {
        return Searching.replace(
                Values.str(value),
                Values.str(given.get("old")),
                Values.str(given.get("new")),
                given.integer("count", -1));
    }

    private static String indent(@Nullable Object value, Arguments.Bound given) {
        String indentation = indentation(given.get("width", 4L));
        String first = given.flag("first", false) ? indentation : "";
        boolean blank = given.flag("blank", false);
        return Text.join(
                "\n",
                Text.lines(Values.str(PyOperator.ADD.apply(value, "\n")))
                        .map(line ->
                                (line.start() == 0 ? first : blank || line.end(1) > line.start(1) ? indentation : "")
                                        + line.group(1)));
    }

    private static String indentation(@Nullable Object width) {
        return width instanceof String text ? text : Text.repeat(" ", Numbers.toIndex(width));
    }

    private static @Nullable Object truncate(@Nullable Object value, Arguments.Bound given) {
        long length = given.integer("length", 255);
        String end = given.string("end", "...");
        if (length < Text.length(end)) {
            throw new PartitaException("truncate() needs a length of at least " + Text.length(end));
        }
        if (Values.length(value) <= length + given.integer("leeway", 5)) {
            return value;
        }
        if (!(value instanceof String text)) {
            throw new PartitaException("truncate() needs a string, not " + Values.typeName(value));
        }
        String kept = Text.head(text, length - Text.length(end));
        boolean whole = given.flag("killwords", false) || !kept.contains(" ");
        return (whole ? kept : kept.substring(0, kept.lastIndexOf(' '))) + end;
    }

    private static Object format(@Nullable Object value, Arguments arguments) {
        if (!arguments.positional().isEmpty() && !arguments.keywords().isEmpty()) {
            throw new PartitaException("the format filter takes positional or keyword arguments, not both");
        }
        return PyOperator.MODULO.apply(
                Values.str(value),
                arguments.keywords().isEmpty() ? Tuple.copyOf(arguments.positional()) : arguments.keywords());
    }

    private static String escape(String text) {
        return Text.replaceAll(MARKUP, text, sign -> switch (sign.group()) {
            case "&" -> "&amp;";
            case "<" -> "&lt;";
            case ">" -> "&gt;";
            default -> "&#" + (int) sign.group().charAt(0) + ";";
        });
    }

    private static String json(@Nullable Object value, Arguments.Bound given) {
        Object indent = given.get("indent", null);
        String json = new JsonText(true, indent == null ? null : indentation(indent)).of(value);
        return Text.replaceAll(
                MARKUP_IN_JSON,
                json,
                sign -> "\\u" + HexFormat.of().toHexDigits(sign.group().charAt(0)));
    }

    private static String urlEncode(@Nullable Object value) {
        if (value instanceof String || !Values.isIterable(value)) {
            return queryPart(value).replace("+", "%20").replace("%2F", "/");
        }
        List<String> pairs = new ArrayList<>();
        for (Object pair : value instanceof Map ? DictMethods.items(value) : Values.elements(value)) {
            List<@Nullable Object> parts = Values.elements(pair);
            if (parts.size() != 2) {
                throw new PartitaException("urlencode takes a string, a dict or pairs");
            }
            pairs.add(Limits.hold(queryPart(parts.get(0)) + "=" + queryPart(parts.get(1))));
        }
        return Text.join("&", pairs.stream());
    }

    private static String queryPart(@Nullable Object value) {
        String text = Values.str(value);
        Limits.spend(5 + 3L * text.length());
        return URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
    }
}
