package io.partita.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.partita.base.PartitaException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a unit test has under {@code given} or {@code expect}. */
public record FixtureReader(ProjectBundle bundle, DbtPackage owner) {
    private enum Format {
        DICT,
        CSV,
        SQL
    }

    /** Refuses a key that means nothing, as that is a typo which would leave the test saying less than was meant. */
    public static void requireKeys(Settings entry, String... known) {
        for (String key : entry.keys()) {
            if (!List.of(known).contains(key)) {
                throw entry.error("'%s' is not one of the keys %s.%s"
                        .formatted(key, List.of(known), Suggestion.among(List.of(known), key)));
            }
        }
    }

    /** Empty if the entry has neither rows nor a file. */
    public Optional<Fixture> read(Settings entry, YamlPlace place) {
        Format format = entry.choice("format", Format.class).orElse(Format.DICT);
        if (entry.has("fixture")) {
            if (format == Format.DICT) {
                throw entry.error("'fixture' names a file, so it needs 'format: csv' or 'format: sql'");
            }
            String file = fileOf(entry, "." + format.name().toLowerCase(Locale.ROOT));
            return Optional.of(format == Format.CSV ? csvFile(file) : new Fixture.Query(file, bundle.text(file)));
        }
        YamlPlace rows = place.at("rows");
        return Optional.ofNullable(entry.get("rows")).map(written -> switch (written) {
            case List<?> items
            when format == Format.DICT ->
                new Fixture.Rows(IntStream.range(0, items.size())
                        .mapToObj(index -> row(rows.at(index).toString(), items.get(index)))
                        .toList());
            case String text
            when format == Format.CSV ->
                new Fixture.Csv(rows.file(), rows.line(), () -> ("\n".repeat(rows.line() - 1) + text).getBytes(UTF_8));
            case String text when format == Format.SQL -> new Fixture.Query(rows.toString(), text);
            default ->
                throw entry.invalid(
                        "rows",
                        format == Format.DICT
                                ? "a list of rows such as {id: 1}, unless 'format' is csv or sql"
                                : "a text, in the format " + format.name().toLowerCase(Locale.ROOT));
        });
    }

    /** The entry, with its rows replaced by the text of its file. Editing that file then counts as editing the test. */
    public Map<String, @Nullable Object> withRows(Object entry) {
        try {
            Settings written = Settings.of("", entry);
            return (written.has("fixture")
                            ? written.with("rows", bundle.text(fileOf(written, "." + written.requiredText("format"))))
                            : written)
                    .values();
        } catch (PartitaException failsTheTestWhenItRuns) {
            return Map.of();
        }
    }

    public Fixture csvFile(String file) {
        return new Fixture.Csv(file, 1, () -> bundle.read(file));
    }

    private static Fixture.Row row(String place, @Nullable Object written) {
        Settings row = Settings.of(place, written);
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        row.values().forEach((name, value) -> values.put(name.toLowerCase(Locale.ROOT), value));
        if (values.size() < row.keys().size()) {
            throw row.error("the row names a column twice, in another case. Keep one of the two");
        }
        return new Fixture.Row(place, values);
    }

    private String fileOf(Settings entry, String extension) {
        String name = entry.requiredText("fixture");
        List<DbtPackage.File> all = owner.fixtureFiles(bundle).stream()
                .filter(file -> file.path().endsWith(extension))
                .toList();
        List<String> found = all.stream()
                .filter(file -> file.stem().equals(name))
                .map(DbtPackage.File::path)
                .toList();
        if (found.size() != 1) {
            throw entry.error(
                    found.isEmpty()
                            ? "there is no fixture %s%s in tests/fixtures. Add it, or correct the name.%s"
                                    .formatted(
                                            name,
                                            extension,
                                            Suggestion.among(Lists.transform(all, DbtPackage.File::stem), name))
                            : "the fixture '%s' is in both %s. Rename one of them"
                                    .formatted(name, String.join(" and ", found)));
        }
        return found.getFirst();
    }
}
