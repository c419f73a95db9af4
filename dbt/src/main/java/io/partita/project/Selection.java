package io.partita.project;

import com.google.common.base.Splitter;
import io.partita.base.PartitaException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** dbt's selection syntax: spaces unite, commas intersect, and {@code +} and {@code @} follow the graph. */
public record Selection(Graph graph) {
    private static final Pattern TERM = Pattern.compile(
            "(?<at>@)?(?<up>(?<upDepth>\\d{0,9})\\+)?(?:(?<method>[\\w.]+):)?(?<value>.*?)(?<down>\\+(?<downDepth>\\d{0,9}))?");
    private static final Splitter WORDS = Splitter.onPattern("\\s+").omitEmptyStrings();

    /** The ids that are selected and not excluded. No selector selects everything. */
    public Set<String> select(List<String> select, List<String> exclude) {
        Set<String> chosen = words(select).isEmpty() ? matching(_ -> true) : union(select);
        chosen.removeAll(union(exclude));
        return chosen;
    }

    /** The selectors that match nothing. */
    public List<String> unmatched(List<String> select) {
        return words(select).stream()
                .filter(word -> intersection(word).isEmpty())
                .toList();
    }

    private static List<String> words(List<String> selectors) {
        return selectors.stream().flatMap(WORDS::splitToStream).toList();
    }

    private Set<String> union(List<String> selectors) {
        Set<String> ids = new HashSet<>();
        words(selectors).forEach(word -> ids.addAll(intersection(word)));
        return ids;
    }

    private Set<String> intersection(String word) {
        List<String> terms = Splitter.on(',').splitToList(word);
        Set<String> ids = term(terms.getFirst());
        terms.stream().skip(1).forEach(term -> ids.retainAll(term(term)));
        return ids;
    }

    private Set<String> term(String text) {
        Matcher term = TERM.matcher(text);
        if (!term.matches() || (term.group("at") != null && term.group("down") != null)) {
            throw new PartitaException("The selector '" + text + "' is not valid. Use @ or a closing +, not both");
        }
        Set<String> matched = matching(SelectorMethods.predicate(term.group("method"), term.group("value")));
        Set<String> ids = new HashSet<>(matched);
        if (term.group("at") != null) {
            ids.addAll(reach(reach(matched, graph::children, ""), graph::parents, ""));
        }
        if (term.group("up") != null) {
            ids.addAll(reach(matched, graph::parents, term.group("upDepth")));
        }
        if (term.group("down") != null) {
            ids.addAll(reach(matched, graph::children, term.group("downDepth")));
        }
        ids.addAll(testsOf(ids));
        return ids;
    }

    private Set<String> matching(Predicate<Graph.Vertex> predicate) {
        return graph.vertices().stream()
                .filter(predicate)
                .map(Graph.Vertex::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** A test is selected with any one of the nodes that it reads. */
    private List<String> testsOf(Set<String> ids) {
        return ids.stream()
                .flatMap(id -> graph.children(id).stream())
                .filter(child -> graph.vertex(child).declaration().type() == ResourceType.TEST)
                .toList();
    }

    private static Set<String> reach(Set<String> start, Function<String, List<String>> neighbours, String depth) {
        Set<String> reached = new HashSet<>(start);
        Collection<String> edge = start;
        for (int left = depth.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(depth);
                left > 0 && !edge.isEmpty();
                left--) {
            edge = edge.stream()
                    .flatMap(id -> neighbours.apply(id).stream())
                    .filter(reached::add)
                    .toList();
        }
        return reached;
    }
}
