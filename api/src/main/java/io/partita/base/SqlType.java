package io.partita.base;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's type taken apart, in lower case. It is read from the spelling of Glue or that of queries.
 *
 * @param name of a scalar, with its sizes; otherwise {@code array}, {@code map} or {@code row}
 * @param parts an array's element, a map's key and value, or a row's fields
 */
public record SqlType(String name, List<Part> parts) {
    private static final Pattern NESTED = Pattern.compile("(array|map|row|struct)\\s*[(<](.*)[)>]", Pattern.DOTALL);
    private static final Pattern QUOTED_FIELD =
            Pattern.compile("(?:\"((?:[^\"]|\"\")++)\"|`([^`]++)`)[\\s:]*(.+)", Pattern.DOTALL);
    private static final Pattern PLAIN_FIELD = Pattern.compile("(?:([^:(<]+):|([^\\s(<]+)\\s)(.+)", Pattern.DOTALL);

    /** Its name is empty for a field that has none. */
    public record Part(String name, SqlType type) {}

    public static SqlType parse(String written) {
        String type = written.strip().toLowerCase(Locale.ROOT);
        Matcher nested = NESTED.matcher(type);
        if (!nested.matches()) {
            String tight = type.replaceAll("\\s+", " ").replaceAll(" ?([(,)]) ?", "$1");
            return new SqlType(tight.replaceAll("\\)(?=\\w)", ") "), List.of());
        }
        List<String> parts = Sql.splitList(nested.group(2));
        return switch (nested.group(1)) {
            case "array" -> new SqlType("array", List.of(new Part("element", parse(nested.group(2)))));
            case "map" ->
                new SqlType(
                        "map",
                        List.of(new Part("key", parse(parts.getFirst())), new Part("value", parse(parts.getLast()))));
            default -> new SqlType("row", parts.stream().map(SqlType::field).toList());
        };
    }

    private static Part field(String written) {
        for (Pattern form : List.of(QUOTED_FIELD, PLAIN_FIELD)) {
            Matcher field = form.matcher(written);
            if (field.matches()) {
                String name = field.group(field.group(1) == null ? 2 : 1);
                return new Part(name.strip().replace("\"\"", "\""), parse(field.group(3)));
            }
        }
        return new Part("", parse(written));
    }

    public boolean isScalar() {
        return parts.isEmpty();
    }

    /** The name without its sizes. */
    public String kind() {
        return name.replaceFirst("\\(.*\\)", "");
    }

    public Optional<SqlType> part(String named) {
        return parts.stream()
                .filter(part -> part.name.equals(named))
                .map(Part::type)
                .findFirst();
    }

    /** Whether both are arrays, maps, or rows with the same fields in the same order. */
    public boolean isNestedLike(SqlType other) {
        return !isScalar() && name.equals(other.name) && partNames().equals(other.partNames());
    }

    /** This type with each scalar in it, at any depth, given another name. */
    public SqlType respelled(UnaryOperator<String> scalar) {
        return isScalar()
                ? new SqlType(scalar.apply(name), parts)
                : new SqlType(
                        name,
                        parts.stream()
                                .map(part -> new Part(part.name, part.type.respelled(scalar)))
                                .toList());
    }

    /**
     * Applies a SQL condition to one part of a value: to a row's field, or to any element, key or value.
     *
     * @param condition turns the SQL of the part into the condition, or into empty text if there is none
     */
    public String anyOf(String value, Part part, UnaryOperator<String> condition) {
        if (name.equals("row")) {
            return condition.apply(value + "." + Sql.identifier(part.name));
        }
        String items = name.equals("map") ? "map_%ss(%s)".formatted(part.name, value) : value;
        String ofItem = condition.apply("item");
        return ofItem.isEmpty() ? "" : "any_match(%s, item -> %s)".formatted(items, ofItem);
    }

    /** With Glue's brackets. The names of scalars stay as they are. */
    public String inGlue() {
        return isScalar()
                ? name
                : parts.stream()
                        .map(part -> (isNamed(part) ? part.name + ":" : "") + part.type.inGlue())
                        .collect(joining(",", (name.equals("row") ? "struct" : name) + "<", ">"));
    }

    /** With the brackets of a query. The names of scalars stay as they are. */
    public String inQueries() {
        return isScalar()
                ? name
                : parts.stream()
                        .map(part -> (isNamed(part) ? Sql.identifier(part.name) + " " : "") + part.type.inQueries())
                        .collect(joining(",", name + "(", ")"));
    }

    private boolean isNamed(Part part) {
        return name.equals("row") && !part.name.isEmpty();
    }

    private List<String> partNames() {
        return parts.stream().map(Part::name).toList();
    }
}
