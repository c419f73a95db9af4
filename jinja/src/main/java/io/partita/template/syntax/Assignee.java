package io.partita.template.syntax;

import java.util.List;

/** The left side of an assignment. */
public sealed interface Assignee {
    record Variable(String name) implements Assignee {}

    record Field(String namespace, String name) implements Assignee {}

    record Unpacked(List<Assignee> parts) implements Assignee {}
}
