package io.partita.project;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * The patterns of a {@code .dbtignore} file. They have git's syntax, and the last one that matches decides. As in dbt,
 * and unlike git, a file can be taken back from a folder that is ignored.
 */
final class IgnoreFile {
    private static final String FILE = ".dbtignore";
    private static final String ANY_FOLDERS = "**";
    private static final Splitter SLASHES = Splitter.on('/');

    /** One name of a pattern's path, or any number of them. */
    private record Segment(boolean repeats, Predicate<String> accepts) {}

    private record Rule(List<Segment> segments, boolean ignores) {
        /** Whether it names the file, or a folder that holds it. */
        boolean matches(List<String> path) {
            BitSet depths = new BitSet();
            depths.set(0);
            for (Segment segment : segments) {
                BitSet deeper = new BitSet();
                if (segment.repeats()) {
                    deeper.set(depths.nextSetBit(0), path.size() + 1);
                } else {
                    depths.stream()
                            .filter(depth ->
                                    depth < path.size() && segment.accepts().test(path.get(depth)))
                            .forEach(depth -> deeper.set(depth + 1));
                }
                if (deeper.isEmpty()) {
                    return false;
                }
                depths = deeper;
            }
            return true;
        }
    }

    private final List<Rule> rules;

    IgnoreFile(String text) {
        this.rules = text.lines()
                .map(line -> line.endsWith("\\ ") ? line.stripLeading() : line.strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.equals("/"))
                .map(line -> line.startsWith("!")
                        ? new Rule(segments(line.substring(1)), false)
                        : new Rule(segments(line), true))
                .toList();
    }

    static IgnoreFile in(Path folder) {
        Path file = folder.resolve(FILE);
        return new IgnoreFile(Files.isRegularFile(file) ? TextFile.decode(FILE, TextFile.read(file)) : "");
    }

    private static List<Segment> segments(String pattern) {
        List<String> names = new ArrayList<>(SLASHES.splitToList(pattern));
        int slash = pattern.indexOf('/');
        if (slash == 0) {
            names.removeFirst();
        } else if (slash < 0 || slash == pattern.length() - 1) {
            names.addFirst(ANY_FOLDERS);
        }
        if (pattern.endsWith("/") || names.getLast().equals(ANY_FOLDERS)) {
            names.set(names.size() - 1, "*");
        }
        return names.stream()
                .map(name -> new Segment(name.equals(ANY_FOLDERS), Glob.ofGit(name)))
                .toList();
    }

    boolean covers(String file) {
        List<String> path = SLASHES.splitToList(file);
        return rules.reversed().stream()
                .filter(rule -> rule.matches(path))
                .findFirst()
                .map(Rule::ignores)
                .orElse(false);
    }
}
