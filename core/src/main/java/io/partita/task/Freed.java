package io.partita.task;

/** What maintenance leaves for the report: by how much the table's location has shrunk. */
public record Freed(long bytes) {}
