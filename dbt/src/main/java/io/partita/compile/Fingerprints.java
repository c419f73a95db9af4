package io.partita.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.partita.compile.Macros.Macro;
import io.partita.project.Configs;
import io.partita.project.DbtPackage;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import io.partita.project.ResourceType;
import io.partita.project.Trees;
import io.partita.template.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Digests what decides a node's rows. Reading a project does not render the branches that only a run takes. So the
 * macros, vars and environment variables that a node may use are found by searching its text for their names.
 */
final class Fingerprints {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern INPUT = Pattern.compile("\\b(var|env_var)\\s*\\(\\s*['\"]([^'\"]+)['\"]");

    /** Left out of the digest, which takes the config's values instead. So editing a hook changes nothing. */
    static final Pattern CONFIG_CALL = Pattern.compile(
            "\\{\\{-?\\s*config\\s*\\((?:\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|[^\"'}]|}(?!}))*+}}",
            Pattern.DOTALL);

    private static final Set<String> WITHOUT_EFFECT_ON_ROWS =
            Set.of(Configs.PRE_HOOK, Configs.POST_HOOK, "docs", "persist_docs", "tags");

    private final ProjectScope scope;
    private final Map<String, List<Macro>> macrosByWord = new HashMap<>();
    private final IdentityHashMap<Macro, List<Macro>> callees = new IdentityHashMap<>();
    private final Map<String, List<MatchResult>> inputsByText = new HashMap<>();

    Fingerprints(ProjectScope scope) {
        this.scope = scope;
    }

    static String varInput(String name, @Nullable Object value) {
        return "var " + name + "=" + Values.repr(Trees.copy(value));
    }

    static String environmentInput(String name, String value) {
        return "env " + name + "=" + value;
    }

    /**
     * The checksum of a node.
     *
     * @param upstream what stands in its SQL for each parent: a table's name, or an ephemeral model's checksum
     */
    String of(ParsedNode resource, List<String> upstream) {
        Declaration node = resource.declaration();
        String code = node.genericTest() instanceof GenericTest test
                ? "test_" + test.name() + " " + test.arguments().values()
                : CONFIG_CALL.matcher(node.code()).replaceAll("");
        Set<String> parts = new TreeSet<>(resource.inputs());
        parts.add(code);
        // The macros that the config names count as called.
        String configured = Stream.of("athena", "default")
                        .map(adapter -> " "
                                + Materializations.macroName(
                                        String.valueOf(NodeView.config(resource).get("materialized")), adapter))
                        .collect(joining())
                + (resource.type() == ResourceType.SNAPSHOT
                        ? " snapshot_"
                                + String.valueOf(resource.config().get("strategy"))
                                        .replaceFirst(".*\\.", "") + "_strategy"
                        : "");
        reachableFrom(code + configured)
                .forEach(macro -> parts.add(macro.definition().source()));
        List.copyOf(parts).forEach(text -> addInputs(text, node.owner(), parts));
        resource.config()
                .only(key -> !WITHOUT_EFFECT_ON_ROWS.contains(key))
                .values()
                .forEach((key, value) -> parts.add("config " + key + "=" + value));
        parts.addAll(upstream);
        if (node.type() == ResourceType.LOAD) {
            parts.add(scope.loadFile(node).inputs());
        }
        Hasher hasher = Hashing.sha256().newHasher();
        parts.forEach(part -> hasher.putInt(part.length()).putString(part, UTF_8));
        if (node.type() == ResourceType.SEED) {
            hasher.putBytes(scope.bundle().read(node.file()));
        }
        return hasher.hash().toString();
    }

    private Set<Macro> reachableFrom(String code) {
        Set<Macro> reached = Sets.newIdentityHashSet();
        Deque<Macro> waiting = new ArrayDeque<>(named(code));
        while (!waiting.isEmpty()) {
            Macro macro = waiting.remove();
            if (reached.add(macro)) {
                waiting.addAll(callees.computeIfAbsent(
                        macro, caller -> named(caller.definition().body())));
            }
        }
        return reached;
    }

    private List<Macro> named(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .flatMap(word ->
                        macrosByWord
                                .computeIfAbsent(
                                        word,
                                        name -> scope.macros().candidates(name).toList())
                                .stream())
                .toList();
    }

    private void addInputs(String text, DbtPackage owner, Set<String> parts) {
        for (MatchResult call : inputsByText.computeIfAbsent(
                text, _ -> INPUT.matcher(text).results().toList())) {
            String name = call.group(2);
            if (call.group(1).equals("var")) {
                parts.add(varInput(name, scope.vars(owner).get(name)));
            } else {
                Optional.ofNullable(scope.environment().get(name))
                        .ifPresent(value -> parts.add(environmentInput(name, value)));
            }
        }
    }
}
