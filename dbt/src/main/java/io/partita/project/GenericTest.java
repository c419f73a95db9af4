package io.partita.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.partita.base.Sql;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A use of a generic test, such as {@code unique}, in a YAML file.
 *
 * @param namespace the package that the test was qualified with
 * @param arguments the macro's arguments but for {@code model}, not yet rendered
 * @param config not yet rendered
 * @param subject the model, seed, snapshot or source that it tests
 */
public record GenericTest(
        @Nullable String namespace, String name, Settings arguments, Settings config, Declaration subject) {
    private static final Set<String> CONFIG_KEYS = Set.of(
            "severity",
            "tags",
            "enabled",
            "where",
            "limit",
            "warn_if",
            "error_if",
            "fail_calc",
            "store_failures",
            "store_failures_as",
            "meta",
            "database",
            "schema",
            "alias");
    private static final Set<String> OWN_KEYS = Set.of("test_name", "name", "description", "config", "arguments");
    private static final Pattern PUNCTUATION = Pattern.compile("\\W+");
    private static final int ID_HASH_LENGTH = 10;

    /** The tests that a node's properties declare, on the node and on its columns. */
    static List<Declaration> declaredOn(Declaration subject, List<String> folders) {
        List<Declaration> tests = new ArrayList<>();
        for (Settings column : subject.columns()) {
            entries(column).forEach(entry -> tests.add(define(subject, folders, column, entry)));
        }
        entries(subject.properties()).forEach(entry -> tests.add(define(subject, folders, null, entry)));
        return tests;
    }

    private static List<Object> entries(Settings owner) {
        if (owner.has("tests") && owner.has("data_tests")) {
            throw owner.error("'" + owner.get("name") + "' has both 'tests' and 'data_tests'. Keep one of them");
        }
        return Trees.items(owner.get(owner.has("tests") ? "tests" : "data_tests"));
    }

    private static Declaration define(
            Declaration subject, List<String> folders, @Nullable Settings column, Object entry) {
        String file = subject.properties().place();
        Settings call = normalize(file, entry);
        Settings arguments = call.only(key -> !OWN_KEYS.contains(key)).with(call.section("arguments"));
        Settings config = arguments.only(CONFIG_KEYS::contains).with(call.section("config"));
        arguments = arguments.only(key -> !CONFIG_KEYS.contains(key));
        if (column != null) {
            arguments = arguments.with("column_name", columnName(subject, column));
            config = Configs.merge(
                    Configs.merge(config, column.only("tags"::equals)),
                    column.section("config").only("tags"::equals));
        }
        String macro = call.requiredText("test_name");
        int dot = macro.indexOf('.');
        GenericTest test = new GenericTest(
                dot < 0 ? null : macro.substring(0, dot), macro.substring(dot + 1), arguments, config, subject);
        String name = call.text("name").orElseGet(test::generatedName);
        String hash = Hashing.sha256()
                .hashString(subject.id() + macro + arguments.values() + config.values(), UTF_8)
                .toString();
        String id = "test." + subject.owner().name() + "." + name + "." + hash.substring(0, ID_HASH_LENGTH);
        return new Declaration(
                id,
                ResourceType.TEST,
                subject.owner(),
                name,
                file,
                Declaration.fqn(subject.owner(), folders, name),
                "",
                call.only("description"::equals),
                test);
    }

    /** Brings the three ways of writing a test to one: a mapping with a {@code test_name}. */
    private static Settings normalize(String file, Object entry) {
        if (entry instanceof String name) {
            return Settings.of(file, Map.of("test_name", name));
        }
        Settings written = Settings.of(file, entry);
        if (written.has("test_name")) {
            return written;
        }
        if (written.keys().size() != 1) {
            throw written.error(
                    "a test has one name, but this one has " + written.keys() + ". Indent its arguments further");
        }
        String name = written.keys().iterator().next();
        return written.section(name).with("test_name", name);
    }

    private static String columnName(Declaration subject, Settings column) {
        boolean quoted = column.flag("quote")
                .or(() -> subject.properties().section("quoting").flag("column"))
                .orElse(false);
        return quoted ? Sql.identifier(column.requiredText("name")) : column.requiredText("name");
    }

    /** The name that dbt gives the test, so that selectors carry over. */
    private String generatedName() {
        String prefix = namespace == null ? "" : namespace + "_";
        String subjectName = subject.name()
                + subject.version().map(version -> "_v" + version).orElse("");
        String head = subject.type() == ResourceType.SOURCE
                ? "source_" + name + "_" + subject.sourceName() + "_" + subjectName
                : name + "_" + subjectName;
        String tail = arguments.keys().stream()
                .sorted()
                .flatMap(key -> parts(arguments.get(key)).stream())
                .map(part -> PUNCTUATION.matcher(part).replaceAll("_"))
                .collect(joining("__"));
        return prefix + head + "_" + tail;
    }

    private static List<String> parts(@Nullable Object argument) {
        List<String> parts = new ArrayList<>();
        switch (argument) {
            case Map<?, ?> map -> map.values().forEach(value -> parts.add(Values.str(value)));
            case List<?> list -> list.forEach(value -> parts.add(Values.str(value)));
            case null, default -> parts.add(Values.str(argument));
        }
        return parts;
    }
}
