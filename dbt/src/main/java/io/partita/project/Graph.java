package io.partita.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The enabled nodes and sources of a project, and what each reads. */
public final class Graph {
    /** A node or source with its resolved config, and the ids of those that it reads. */
    public record Vertex(Declaration declaration, Settings config, List<String> tags, List<String> parents) {
        public String id() {
            return declaration.id();
        }
    }

    private final Map<String, Vertex> ordered = new LinkedHashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();

    /** Orders the vertices, by id where their dependencies leave a choice. A cycle is an error. */
    public Graph(Collection<Vertex> vertices) {
        Map<String, Vertex> waiting = new TreeMap<>();
        Map<String, Integer> unmet = new HashMap<>();
        NavigableSet<String> ready = new TreeSet<>();
        for (Vertex vertex : vertices) {
            waiting.put(vertex.id(), vertex);
            unmet.put(vertex.id(), vertex.parents().size());
            vertex.parents()
                    .forEach(parent -> children.computeIfAbsent(parent, _ -> new ArrayList<>())
                            .add(vertex.id()));
            if (vertex.parents().isEmpty()) {
                ready.add(vertex.id());
            }
        }
        while (!ready.isEmpty()) {
            String id = ready.removeFirst();
            ordered.put(id, requireNonNull(waiting.remove(id)));
            for (String child : children(id)) {
                if (unmet.merge(child, -1, Integer::sum) == 0) {
                    ready.add(child);
                }
            }
        }
        if (!waiting.isEmpty()) {
            throw cycleAmong(waiting);
        }
    }

    /** Every vertex that is still waiting has a parent that is too, so following them must come round. */
    private static PartitaException cycleAmong(Map<String, Vertex> waiting) {
        List<String> path = new ArrayList<>();
        String id = waiting.keySet().iterator().next();
        while (!path.contains(id)) {
            path.add(id);
            id = requireNonNull(waiting.get(id)).parents().stream()
                    .filter(waiting::containsKey)
                    .findFirst()
                    .orElseThrow();
        }
        path.add(id);
        String cycle = path.subList(path.indexOf(id), path.size()).stream()
                .map(member -> requireNonNull(waiting.get(member)).declaration().file())
                .collect(joining(" -> "));
        return new PartitaException(
                "The refs form a cycle: " + cycle + ". Remove one of them; a model reads itself with {{ this }}");
    }

    /** Parents before their children. */
    public Collection<Vertex> vertices() {
        return Collections.unmodifiableCollection(ordered.values());
    }

    List<String> parents(String id) {
        return vertex(id).parents();
    }

    List<String> children(String id) {
        return children.getOrDefault(id, List.of());
    }

    Vertex vertex(String id) {
        return requireNonNull(ordered.get(id), id);
    }
}
