package io.partita.project;

import java.util.Locale;

/** The kinds of thing in dbt's graph. */
public enum ResourceType {
    MODEL("models"),
    SEED("seeds"),
    LOAD("loads"),
    SNAPSHOT("snapshots"),
    TEST("data_tests"),
    SOURCE("sources"),
    OPERATION("operations");

    private final String section;

    ResourceType(String section) {
        this.section = section;
    }

    /** The key under which YAML files configure things of this kind. */
    String section() {
        return section;
    }

    public boolean isRefTarget() {
        return this == MODEL || this == SEED || this == LOAD || this == SNAPSHOT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
