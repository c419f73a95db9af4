package io.partita.template.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Notes, during parsing, which names each scope reads and assigns. */
final class ScopeNames {
    private static final Set<String> IMPLICIT = Set.of("caller", "varargs", "kwargs");

    private final List<Map.Entry<String, Boolean>> implicitUses = new ArrayList<>();
    private Map<String, Boolean> mentions = new HashMap<>();
    private boolean conditional;

    void read(String name) {
        mentions.putIfAbsent(name, false);
        if (IMPLICIT.contains(name)) {
            implicitUses.add(Map.entry(name, true));
        }
    }

    void assign(String name) {
        mentions.putIfAbsent(name, !conditional);
        if (IMPLICIT.contains(name)) {
            implicitUses.add(Map.entry(name, false));
        }
    }

    void assign(Assignee target) {
        switch (target) {
            case Assignee.Variable(String name) -> assign(name);
            case Assignee.Field field -> read(field.namespace());
            case Assignee.Unpacked(List<Assignee> parts) -> parts.forEach(this::assign);
        }
    }

    Statement.Block scope(Supplier<List<Statement>> parser) {
        return apart(() -> new Statement.Block(parser.get(), mentions));
    }

    /** Parses something whose names do not belong to the current scope. */
    <T> T apart(Supplier<T> parser) {
        return within(new HashMap<>(), parser);
    }

    /** Parses a part of the scope that has these mentions. */
    <T> T within(Map<String, Boolean> scope, Supplier<T> parser) {
        Map<String, Boolean> outerMentions = mentions;
        boolean outerConditional = conditional;
        mentions = scope;
        conditional = false;
        T result = parser.get();
        mentions = outerMentions;
        conditional = outerConditional;
        return result;
    }

    <T> T branch(Supplier<T> parser) {
        boolean outerConditional = conditional;
        conditional = true;
        T result = parser.get();
        conditional = outerConditional;
        return result;
    }

    int mark() {
        return implicitUses.size();
    }

    /** Those of caller, varargs and kwargs that were read before being assigned, since the mark. */
    Set<String> implicitSince(int mark) {
        Map<String, Boolean> readFirst = new HashMap<>();
        implicitUses.subList(mark, mark()).forEach(use -> readFirst.putIfAbsent(use.getKey(), use.getValue()));
        readFirst.values().removeIf(read -> !read);
        return Set.copyOf(readFirst.keySet());
    }
}
