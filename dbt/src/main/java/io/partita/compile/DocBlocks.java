package io.partita.compile;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.partita.base.PartitaException;
import io.partita.project.DbtPackage;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import io.partita.project.YamlRenderer;
import io.partita.template.Globals;
import io.partita.template.value.Arguments;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The {@code docs} blocks of a project's Markdown files, which are read when first needed. */
final class DocBlocks {
    private static final Pattern BLOCK =
            Pattern.compile("\\{%-?\\s*docs\\s+(\\w+)\\s*-?%}(.*?)\\{%-?\\s*enddocs\\s*-?%}", Pattern.DOTALL);

    private static final Pattern CALL = Pattern.compile("\\bdoc\\(\\s*['\"](\\w+)['\"](?:\\s*,\\s*['\"](\\w+))?");

    record Block(DbtPackage owner, String file, String name, String text) {}

    private final ProjectScope scope;
    private final Supplier<Map<String, Block>> blocks = Suppliers.memoize(this::read);

    DocBlocks(ProjectScope scope) {
        this.scope = scope;
    }

    /** Each block by its name, and by its package and name. */
    private Map<String, Block> read() {
        Map<String, Block> found = new HashMap<>();
        for (DbtPackage owner : scope.files().packages()) {
            for (String file : owner.markdownFiles(scope.bundle())) {
                BLOCK.matcher(scope.bundle().text(file)).results().forEach(match -> {
                    Block block = new Block(
                            owner, file, match.group(1), match.group(2).strip());
                    found.putIfAbsent(block.name(), block);
                    found.put(owner.name() + "." + block.name(), block);
                });
            }
        }
        return found;
    }

    Collection<Block> all() {
        return Maps.filterKeys(blocks.get(), name -> name.contains(".")).values();
    }

    /** The ids of the blocks that a description names. */
    static List<String> idsIn(DbtPackage reader, Settings described) {
        return CALL.matcher(String.valueOf(described.get("description")))
                .results()
                .map(call -> "doc."
                        + (call.group(2) == null
                                ? reader.name() + "." + call.group(1)
                                : call.group(1) + "." + call.group(2)))
                .toList();
    }

    /** For the manifest, where a description that cannot be rendered stays as it was written. */
    String describeOrKeep(ParsedNode resource, String description) {
        return orKeep(description, () -> describe(resource, description));
    }

    /** The same for a text that belongs to no node, and so sees only {@code doc}. */
    String plainly(DbtPackage reader, String text) {
        Globals globals = Globals.of(Map.of("doc", (TemplateFunction) arguments -> doc(reader, arguments)));
        return orKeep(text, () -> Values.str(YamlRenderer.evaluate(reader.name(), text, globals)));
    }

    private static String orKeep(String text, Supplier<String> rendering) {
        try {
            return YamlRenderer.isTemplate(text) ? rendering.get() : text;
        } catch (PartitaException _) {
            return text;
        }
    }

    /** Renders a description of the resource or of one of its columns. */
    String describe(ParsedNode resource, String description) {
        NodeGlobals context = new NodeGlobals(scope, new ParsePhase(resource, ResourceParser.someRun(scope)));
        TemplateFunction doc = arguments -> doc(resource.declaration().owner(), arguments);
        Globals globals = name -> name.equals("doc") ? doc : context.lookup(name);
        return Values.str(
                YamlRenderer.evaluate(resource.declaration().properties().place(), description, globals));
    }

    private String doc(DbtPackage reader, Arguments arguments) {
        List<String> parts = new ArrayList<>();
        arguments.positional().forEach(part -> parts.add(Values.str(part)));
        String name = String.join(".", parts);
        Map<String, Block> all = blocks.get();
        Block block = all.get(all.containsKey(reader.name() + "." + name) ? reader.name() + "." + name : name);
        if (block == null) {
            throw new PartitaException(
                    "no Markdown file has a docs block named '" + name + "'." + Suggestion.among(all.keySet(), name));
        }
        return Values.str(YamlRenderer.evaluate("the docs block " + name, block.text(), _ -> Undefined.ABSENT));
    }
}
