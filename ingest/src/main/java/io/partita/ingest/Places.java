package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.partita.ingest.ReadOptions.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which cell of a CSV row each field is read from: by name if the header has the names, and otherwise by position. */
final class Places {
    private final int[] places;
    private final int[] unused;
    private final int width;

    private Places(int[] places) {
        this.places = places;
        this.width = IntStream.of(places).max().orElse(-1) + 1;
        Set<Integer> used = IntStream.of(places).boxed().collect(Collectors.toSet());
        this.unused =
                IntStream.range(0, width).filter(place -> !used.contains(place)).toArray();
    }

    static Places of(
            TextFile text,
            ReadOptions options,
            List<TextRecords.Heading> headings,
            List<Field> fields,
            boolean allowsExtra,
            Notes notes) {
        List<String> names = fields.stream()
                .map(options.has(Rule.KEEP_NAMES) ? Field::name : Field::columnName)
                .toList();
        List<String> found = headings.stream().map(TextRecords.Heading::name).toList();
        int[] byName = names.stream().mapToInt(found::indexOf).toArray();
        List<String> missing =
                names.stream().filter(name -> !found.contains(name)).toList();
        List<String> unknown = headings.stream()
                .filter(heading -> !heading.written().isEmpty())
                .map(TextRecords.Heading::name)
                .filter(name -> !names.contains(name))
                .toList();
        boolean moved =
                IntStream.range(0, byName.length).anyMatch(field -> byName[field] >= 0 && byName[field] != field);
        String types = options.advice().types();
        if (missing.isEmpty()
                || (moved && unknown.isEmpty() && requireNonNull(options.csv()).allowOptionalColumns())) {
            if (!unknown.isEmpty() && !allowsExtra) {
                throw Notes.refusal(
                        text.name(),
                        "the header also has %s. List them under %s, or %s to leave them out",
                        unknown,
                        types,
                        options.advice().extraValues());
            }
            if (!found.stream().filter(names::contains).toList().equals(names)) {
                notes.add(
                        "order", text.name(), "the header has the columns in another order, so they are read by name");
            }
            return new Places(byName);
        }
        if (options.has(Rule.REQUIRE_NAMES) && !text.isBlank()) {
            throw Notes.refusal(
                    text.name(),
                    "its header does not have the columns %s, which were inferred from the first file. List the columns under %s",
                    missing,
                    types);
        }
        if (moved) {
            throw Notes.refusal(
                    text.name(),
                    "the header has %s, and the columns are %s. They fit neither by name, as it lacks %s, nor by position. Name the columns as the header does, or set match_header: false to go by position",
                    found,
                    names,
                    missing);
        }
        return new Places(IntStream.range(0, names.size()).toArray());
    }

    /** Negative for a field that the file does not have. */
    int of(int field) {
        return places[field];
    }

    int count() {
        return places.length;
    }

    /** How many cells a row needs. */
    int width() {
        return width;
    }

    /** Whether a row, which is blank after so many cells, has a value that no field takes. */
    boolean hasStray(@Nullable String[] cells, int filled) {
        for (int place : unused) {
            if (place < filled && !requireNonNullElse(cells[place], "").isBlank()) {
                return true;
            }
        }
        return filled > width;
    }
}
