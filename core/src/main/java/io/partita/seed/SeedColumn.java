package io.partita.seed;

/** A column of a seed. The type is in the spelling of Athena's queries, such as {@code varchar}. */
public record SeedColumn(String name, String type) {}
