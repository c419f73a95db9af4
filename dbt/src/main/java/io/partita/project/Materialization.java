package io.partita.project;

/** How a model is stored. Seeds are tables. */
public enum Materialization {
    VIEW,
    TABLE,
    INCREMENTAL,
    EPHEMERAL
}
