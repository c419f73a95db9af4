package io.partita.base;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query as Athena sends them: every value is text or null, and types are Athena's, such as varchar. */
public record QueryResult(
        List<String> names, List<String> types, List<List<@Nullable String>> rows, long updateCount) {}
