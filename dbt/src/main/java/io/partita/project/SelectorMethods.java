package io.partita.project;

import com.google.common.base.Splitter;
import io.partita.base.PartitaException;
import io.partita.project.Graph.Vertex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the part of a selector before its colon means. */
final class SelectorMethods {
    private static final List<String> KNOWN = List.of(
            "fqn",
            "tag",
            "path",
            "file",
            "source",
            "package",
            "config",
            "resource_type",
            "test_type",
            "test_name",
            "group");
    private static final String CONFIG_PREFIX = "config.";
    private static final Splitter DOTS = Splitter.on('.');

    private SelectorMethods() {}

    static Predicate<Vertex> predicate(@Nullable String method, String value) {
        String name = method == null ? impliedBy(value) : method;
        if (name.startsWith(CONFIG_PREFIX)) {
            return vertex -> hasConfig(vertex, name.substring(CONFIG_PREFIX.length()), value);
        }
        Predicate<String> glob = Glob.of(value);
        return switch (name) {
            case "fqn" -> fqn(value);
            case "tag" -> vertex -> vertex.tags().stream().anyMatch(glob);
            case "path" -> path(value);
            case "file" -> vertex -> fileNames(vertex.declaration().file()).anyMatch(glob);
            case "source" -> source(value);
            case "package" ->
                vertex -> glob.test(vertex.declaration().owner().name())
                        || (value.equals("this") && vertex.declaration().owner().isRoot());
            case "resource_type" ->
                vertex -> vertex.declaration().type().toString().equals(value);
            case "group" -> vertex -> vertex.config().text("group").filter(glob).isPresent();
            case "test_name" ->
                vertex -> Optional.ofNullable(vertex.declaration().genericTest())
                        .map(GenericTest::name)
                        .filter(glob)
                        .isPresent();
            case "test_type" -> vertex -> isTestOfType(vertex.declaration(), value);
            default ->
                throw new PartitaException("The selector method '" + name + ":' is not supported. Use one of " + KNOWN
                        + "." + Suggestion.among(KNOWN, name));
        };
    }

    private static String impliedBy(String value) {
        if (value.contains("/") || value.contains("\\")) {
            return "path";
        }
        return value.endsWith(".sql") || value.endsWith(".py") || value.endsWith(".csv") ? "file" : "fqn";
    }

    /** A name, or the start of a dotted path, with or without its package. */
    private static Predicate<Vertex> fqn(String value) {
        Predicate<String> glob = Glob.of(value);
        Predicate<String> matchesPath = path -> glob.test(path) || path.startsWith(value + ".");
        return vertex -> {
            Declaration node = vertex.declaration();
            List<String> fqn = node.fqn();
            return node.type() != ResourceType.SOURCE
                    && (glob.test(node.name())
                            || node.version()
                                    .filter(version -> value.matches(
                                            Pattern.quote(node.name()) + "[._]v" + Pattern.quote(version)))
                                    .isPresent()
                            || matchesPath.test(String.join(".", fqn))
                            || matchesPath.test(String.join(".", fqn.subList(1, fqn.size()))));
        };
    }

    private static Predicate<Vertex> path(String value) {
        String wanted = value.replace('\\', '/').replaceFirst("^\\./", "").replaceFirst("/+$", "");
        Predicate<String> matches = Glob.of(wanted).or(Glob.of(wanted + "/*")).or(Glob.of(wanted.replace("**/", "")));
        return vertex -> matches.test(vertex.declaration().file())
                || matches.test(vertex.declaration().properties().place());
    }

    private static Stream<String> fileNames(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return Stream.of(name, name.substring(0, name.lastIndexOf('.')));
    }

    private static Predicate<Vertex> source(String value) {
        Predicate<String> matches = Glob.of(
                switch (DOTS.splitToList(value).size()) {
                    case 1 -> "*." + value + ".*";
                    case 2 -> "*." + value;
                    default -> value;
                });
        return vertex -> {
            Declaration node = vertex.declaration();
            return node.type() == ResourceType.SOURCE
                    && matches.test(node.owner().name() + "." + node.sourceName() + "." + node.name());
        };
    }

    private static boolean hasConfig(Vertex vertex, String dottedKey, String wanted) {
        Object value = vertex.config().values();
        for (String key : DOTS.split(dottedKey)) {
            value = value instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return Trees.items(value).stream()
                .anyMatch(item -> (item instanceof Boolean || dottedKey.equals("severity"))
                        ? item.toString().equalsIgnoreCase(wanted)
                        : item.toString().equals(wanted));
    }

    private static boolean isTestOfType(Declaration node, String type) {
        boolean isTest = node.type() == ResourceType.TEST;
        return switch (type) {
            case "data" -> isTest;
            case "generic" -> node.genericTest() != null;
            case "singular" -> isTest && node.genericTest() == null;
            case "unit" -> false;
            default -> throw new PartitaException("test_type:" + type + " is not valid. Use generic, singular or data");
        };
    }
}
