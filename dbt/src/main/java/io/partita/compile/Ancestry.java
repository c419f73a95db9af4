package io.partita.compile;

import io.partita.project.Node;
import io.partita.project.ResourceType;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a node reads, where its own list of parents does not tell. */
public final class Ancestry {
    private final Manifest manifest;

    Ancestry(Manifest manifest) {
        this.manifest = manifest;
    }

    /** The ids of the sources that a node reads, itself or through ephemeral models. */
    public Set<String> sourcesOf(Node node) {
        return withInlined(node.id())
                .flatMap(id -> manifest.parents(manifest.resource(id)).stream())
                .filter(parent -> manifest.resource(parent).type() == ResourceType.SOURCE)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The ids of a node and of the ephemeral models whose SQL is part of its own. */
    public Stream<String> withInlined(String id) {
        return Stream.concat(
                Stream.of(id),
                manifest.parents(manifest.resource(id)).stream()
                        .filter(parent -> manifest.resource(parent).isEphemeral())
                        .flatMap(this::withInlined));
    }

    /** The model that a unit test is of. */
    public String modelOf(Node unitTest) {
        return manifest.testedBy(manifest.resource(unitTest.id())).id();
    }
}
