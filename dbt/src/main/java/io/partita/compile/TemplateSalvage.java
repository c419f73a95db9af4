package io.partita.compile;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Recovers the usable parts of a template that cannot be rendered, so that its node keeps its name, tags and place. */
final class TemplateSalvage {
    private static final Pattern REFERENCE =
            Pattern.compile("\\b(?:ref|source)\\s*\\(\\s*(['\"])[\\w.-]+\\1\\s*(?:,\\s*(['\"])[\\w.-]+\\2\\s*)?\\)");

    private TemplateSalvage() {}

    /** Templates to try in its place, in turn: its calls of config() and ref(), those of ref() alone, and nothing. */
    static List<String> remainsOf(String code) {
        String visible = code.replaceAll("(?s)\\{#.*?#}", "");
        String configs = Fingerprints.CONFIG_CALL
                .matcher(visible)
                .results()
                .map(MatchResult::group)
                .collect(joining());
        String references = REFERENCE
                .matcher(visible)
                .results()
                .map(call -> "{{ " + call.group() + " }}")
                .collect(joining());
        return List.of(configs + references, references, "");
    }
}
