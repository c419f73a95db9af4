package io.partita.template.syntax;

import java.util.List;

/** The left side of an assignment. */
public sealed interface Target {
    record Variable(String name) implements Target {}

    record Field(String namespace, String name) implements Target {}

    record Unpacked(List<Target> parts) implements Target {}
}
