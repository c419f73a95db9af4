package io.partita.project.load;

import com.google.common.base.CharMatcher;
import io.partita.project.Settings;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A section of a load's file that knows its lines.
 *
 * @param way the keys that lead to it, for messages
 */
record LocatedSection(String file, String way, Settings written, Node node) {
    /** Takes a text that has been parsed within the limits already. */
    static LocatedSection of(Settings document, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Integer.MAX_VALUE);
        return new LocatedSection(document.place(), "", document, new Yaml(options).compose(new StringReader(text)));
    }

    /** Its errors name its first line. */
    Settings settings() {
        return new Settings(place(node.getStartMark().getLine()), written.values());
    }

    List<LocatedSection> sections(String key) {
        List<Settings> sections = settings().sections(key);
        Node list = nodeOf(key);
        return IntStream.range(0, sections.size())
                .mapToObj(index -> new LocatedSection(
                        file,
                        way + ": " + key,
                        sections.get(index),
                        list instanceof SequenceNode items
                                        && index < items.getValue().size()
                                ? items.getValue().get(index)
                                : list))
                .toList();
    }

    LocatedSection named(String name) {
        return new LocatedSection(file, way + ": " + name, written, node);
    }

    /** Where a character of a key's text stands. Only a block that starts with | keeps its lines. */
    String placeIn(String key, int offset) {
        Node value = nodeOf(key);
        int line = value.getStartMark().getLine();
        String before = written.requiredText(key).substring(0, offset);
        if (value instanceof ScalarNode text && text.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL) {
            line += 1 + CharMatcher.is('\n').countIn(before);
        }
        return "%s: %s, character %d".formatted(place(line), key, offset - before.lastIndexOf('\n'));
    }

    private String place(int linesAbove) {
        return file + ":" + (linesAbove + 1) + way;
    }

    /** The section itself stands for a key that it has from a merge. */
    private Node nodeOf(String key) {
        List<NodeTuple> entries = node instanceof MappingNode mapping ? mapping.getValue() : List.of();
        return entries.reversed().stream()
                .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equals(key))
                .map(NodeTuple::getValueNode)
                .findFirst()
                .orElse(node);
    }
}
