package io.partita.project;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The patterns of a {@code .dbtignore} file. They have git's syntax, and the last one that matches decides. As in dbt,
 * and unlike git, a file can be taken back from a folder that is ignored.
 */
final class IgnoreFile {
    private static final String FILE = ".dbtignore";
    private static final String ANY_FOLDERS = "**";

    private record Rule(Pattern path, boolean ignores) {}

    private final List<Rule> rules;

    IgnoreFile(String text) {
        this.rules = text.lines()
                .map(line -> line.endsWith("\\ ") ? line.stripLeading() : line.strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.equals("/"))
                .map(line -> line.startsWith("!")
                        ? new Rule(compile(line.substring(1)), false)
                        : new Rule(compile(line), true))
                .toList();
    }

    static IgnoreFile in(Path folder) {
        Path file = folder.resolve(FILE);
        return new IgnoreFile(Files.isRegularFile(file) ? SourceText.decode(FILE, SourceText.read(file)) : "");
    }

    /** The regex for the start of a path: the file, or a folder that holds it. */
    private static Pattern compile(String pattern) {
        List<String> names = new ArrayList<>(Splitter.on('/').splitToList(pattern));
        int slash = pattern.indexOf('/');
        if (slash == 0) {
            names.removeFirst();
        } else if (slash < 0 || slash == pattern.length() - 1) {
            names.addFirst(ANY_FOLDERS);
        }
        if (pattern.endsWith("/") || names.getLast().equals(ANY_FOLDERS)) {
            names.set(names.size() - 1, "*");
        }
        return Pattern.compile(names.stream()
                .map(name -> name.equals(ANY_FOLDERS) ? ")(?>(?:[^/]*/)*?" : Glob.ofGitName(name))
                .collect(joining("", "(?>", ")")));
    }

    boolean covers(String file) {
        return rules.reversed().stream()
                .filter(rule -> rule.path().matcher(file + "/").lookingAt())
                .findFirst()
                .map(Rule::ignores)
                .orElse(false);
    }
}
