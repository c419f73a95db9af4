package io.partita.project;

import com.google.common.collect.Sets;
import io.partita.api.IndirectSelection;
import io.partita.base.PartitaException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out which vertices of a graph one {@link Choice} selects. */
public final class GraphSelection {
    /** @param candidates the selected, and the tests that would be if more of what they read were */
    private record Picked(Set<String> selected, Set<String> candidates) {}

    private final Graph graph;
    private final NamedSelectors named;
    private final Choice choice;
    private final IndirectSelection indirect;
    private final Map<Selector.Term, Picked> known = new HashMap<>();
    private final Set<String> open = new HashSet<>();

    public GraphSelection(Graph graph, ProjectFiles files, Choice choice) {
        this.graph = graph;
        this.named = files.selectors();
        this.choice = choice;
        this.indirect = choice.indirect() != null
                ? choice.indirect()
                : files.root()
                        .settings()
                        .section("flags")
                        .choice("indirect_selection", IndirectSelection.class)
                        .orElse(IndirectSelection.EAGER);
    }

    /** As in dbt, a named selector has the last word, and the default one stands in for no choice at all. */
    public Set<String> ids() {
        boolean selects = !Selector.words(choice.select()).isEmpty();
        String name = choice.selector();
        if (name == null && !selects && Selector.words(choice.exclude()).isEmpty()) {
            name = named.defaultName().orElse(null);
        }
        if (name != null) {
            return byName(name).selected();
        }
        Set<String> included = selects ? pick(Selector.parse(choice.select())).selected() : matching(_ -> true);
        return Set.copyOf(
                Sets.difference(included, pick(Selector.parse(choice.exclude())).selected()));
    }

    /** The words of {@code select} that match nothing. */
    public List<String> unmatched() {
        return Selector.words(choice.select()).stream()
                .filter(word -> pick(Selector.parse(List.of(word))).selected().isEmpty())
                .toList();
    }

    private Picked byName(String name) {
        if (!open.add(name)) {
            throw new PartitaException(NamedSelectors.FILE + ": the selector '" + name + "' is defined by itself");
        }
        Picked picked = pick(named.named(name));
        open.remove(name);
        return picked;
    }

    private Picked pick(Selector selector) {
        return switch (selector) {
            case Selector.Group group -> combine(group);
            case Selector.Term term -> {
                Picked picked = known.get(term);
                if (picked == null) {
                    picked = expand(term);
                    known.put(term, picked);
                }
                yield picked;
            }
        };
    }

    private Picked combine(Selector.Group group) {
        Set<String> selected = new HashSet<>();
        Set<String> candidates = new HashSet<>();
        for (int index = 0; index < group.parts().size(); index++) {
            Picked part = pick(group.parts().get(index));
            if (group.intersects() && index > 0) {
                selected.retainAll(part.selected());
                candidates.retainAll(part.candidates());
            } else {
                selected.addAll(part.selected());
                candidates.addAll(part.candidates());
            }
        }
        if (indirect == IndirectSelection.CAUTIOUS || indirect == IndirectSelection.BUILDABLE) {
            selected.addAll(admitted(Sets.difference(candidates, selected), selected, indirect));
        }
        for (Selector excluded : group.excluded()) {
            Picked part = pick(excluded);
            selected.removeAll(part.selected());
            candidates.removeAll(part.candidates());
        }
        return new Picked(selected, candidates);
    }

    private Picked expand(Selector.Term term) {
        if (term.method().equals("selector")
                && term.parents() + (long) term.children() == 0
                && !term.childrensParents()) {
            return byName(term.value());
        }
        Set<String> matched = term.method().equals("selector")
                ? byName(term.value()).selected()
                : matching(SelectorMethods.predicate(term.method(), term.value(), choice.past()));
        Set<String> ids = reach(matched, graph::parents, term.parents());
        ids.addAll(reach(matched, graph::children, term.children()));
        if (term.childrensParents()) {
            ids.addAll(reach(reach(matched, graph::children, Selector.ANY_DEPTH), graph::parents, Selector.ANY_DEPTH));
        }
        IndirectSelection mode = term.indirect() == null ? indirect : term.indirect();
        Set<String> tests = ids.stream()
                .flatMap(id -> graph.children(id).stream())
                .filter(child -> mode != IndirectSelection.EMPTY
                        && graph.vertex(child).declaration().type().isTest())
                .collect(Collectors.toSet());
        ids.addAll(admitted(tests, ids, mode));
        return new Picked(ids, Sets.union(ids, tests));
    }

    /** Those of the tests that come with the selected nodes. */
    private List<String> admitted(Set<String> tests, Set<String> selected, IndirectSelection mode) {
        Predicate<String> readable = switch (mode) {
            case EAGER -> _ -> true;
            case CAUTIOUS, EMPTY -> selected::contains;
            case BUILDABLE -> {
                Set<String> built = reach(selected, graph::parents, Selector.ANY_DEPTH);
                yield id -> built.contains(id) || graph.vertex(id).declaration().type() == ResourceType.SOURCE;
            }
        };
        return tests.stream()
                .filter(test -> graph.parents(test).stream().allMatch(readable))
                .toList();
    }

    private Set<String> matching(Predicate<Graph.Vertex> predicate) {
        return graph.vertices().stream().filter(predicate).map(Graph.Vertex::id).collect(Collectors.toSet());
    }

    private static Set<String> reach(Set<String> start, Function<String, List<String>> neighbours, int depth) {
        Set<String> reached = new HashSet<>(start);
        Collection<String> edge = start;
        for (int left = depth; left > 0 && !edge.isEmpty(); left--) {
            edge = edge.stream()
                    .flatMap(id -> neighbours.apply(id).stream())
                    .filter(reached::add)
                    .toList();
        }
        return reached;
    }
}
