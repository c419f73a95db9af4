package io.partita.projection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.projection.ProjectedKey.Miss;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The folder that a table reads for each partition, below its root. Without a template, those are Hive's own. */
public final class Projection {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");
    private static final Pattern ESCAPED_BY_HIVE = Pattern.compile("[\\x00-\\x1F\"#%'*/:=?\\\\\\x7F{\\[\\]^]");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern NO_FOLDER = Pattern.compile("(^|/)\\.{0,2}(/|$)");

    private final ProjectionSettings settings;
    private final List<String> names;
    private final List<ProjectedKey> keys;
    private final boolean templated;

    /** The part of the template that lies below the root. */
    private final String below;

    private final List<String> placeholders;
    private final Pattern folders;

    private Projection(ProjectionSettings settings, List<Column> columns) {
        Optional<String> template = settings.get(ProjectionSettings.TEMPLATE).filter(_ -> settings.isOn());
        this.settings = settings;
        this.names = Column.names(columns);
        this.keys = columns.stream()
                .map(column -> settings.isOn() ? ProjectedKey.of(column, settings) : new ProjectedKey.Injected())
                .toList();
        this.templated = template.isPresent();
        this.below = template.map(
                        text -> text.replaceFirst("^[^$]*/(?=[^/]*\\$\\{)", "").replaceFirst("/+$", ""))
                .orElseGet(() ->
                        names.stream().map(name -> name + "=${" + name + "}").collect(joining("/")));
        this.placeholders = PLACEHOLDER
                .matcher(below)
                .results()
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .toList();
        if (!Set.copyOf(placeholders).equals(Set.copyOf(names))) {
            throw new PartitaException("%s must have a ${placeholder} for each of %s, and no other"
                    .formatted(ProjectionSettings.TEMPLATE, names));
        }
        this.folders = Pattern.compile("(?<folder>\\Q"
                + PLACEHOLDER
                        .matcher(below)
                        .replaceAll(found -> Matcher.quoteReplacement("\\E("
                                + (templated ? keys.get(place(found.group(1))).pattern() : ProjectedKey.ANY_NAME)
                                + ")\\Q"))
                + "\\E)/");
    }

    /** Refuses settings that Athena would. If they are off, every value has a folder. */
    public static Projection of(TableName table, ProjectionSettings settings, List<Column> keys) {
        try {
            return new Projection(settings, keys);
        } catch (PartitaException wrong) {
            throw new PartitaException(
                    "The partition projection of %s cannot be read: %s. Set it in table_properties or in a hook"
                            .formatted(table, wrong.getMessage()),
                    wrong);
        }
    }

    /** Empty unless Athena can read the table by projection. */
    public static Optional<Projection> working(TableDefinition table) {
        try {
            return Optional.of(ProjectionSettings.of(table))
                    .filter(ProjectionSettings::isOn)
                    .map(on -> new Projection(on, table.partitionKeys()));
        } catch (PartitaException _) {
            return Optional.empty();
        }
    }

    /** The table with these settings, reading below a root. */
    public TableDefinition appliedTo(TableDefinition table, S3Path root) {
        return settings.plus(
                        templated
                                ? Map.of(
                                        ProjectionSettings.TEMPLATE,
                                        root.resolve(below).folderUri())
                                : Map.of())
                .appliedTo(table.folder().filter(root::equals).isPresent() ? table : table.at(root));
    }

    public S3Path folder(S3Path root, List<String> values) {
        return root.resolve(pathOf(values));
    }

    /** The root below which a partition has the given folder, if there is one. */
    Optional<S3Path> rootOf(S3Path folder, List<String> values) {
        String path = "/" + pathOf(values);
        return folder.key().endsWith(path)
                ? Optional.of(new S3Path(
                        folder.bucket(), folder.key().substring(0, folder.key().length() - path.length())))
                : Optional.empty();
    }

    /** Whether no file can lie in the folders of two partitions. An injected value may have slashes. */
    public boolean keepsFilesApart() {
        return !below.matches("(?s).*}[^/]*\\$\\{.*")
                && keys.stream()
                        .noneMatch(key -> key instanceof ProjectedKey.Injected
                                || (key instanceof ProjectedKey.Listed listed
                                        && listed.texts().stream()
                                                .anyMatch(text -> text.isEmpty() || text.contains("/"))));
    }

    /** The partition whose folder holds a file, whether or not it is in range. */
    public Optional<List<String>> valuesOf(S3Path root, ObjectStore.Listed file) {
        Matcher found = folders.matcher(
                root.contains(file.path()) && !root.equals(file.path())
                        ? file.path().key().substring(root.folderKey().length())
                        : "");
        if (!found.lookingAt() || !file.isReadBelow(root.resolve(requireNonNull(found.group("folder"))))) {
            return Optional.empty();
        }
        List<String> values = names.stream()
                .map(name -> keys.get(place(name))
                        .value(unescaped(requireNonNull(found.group(placeholders.indexOf(name) + 2)))))
                .toList();
        return Optional.of(values).filter(_ -> pathOf(values).equals(found.group("folder")));
    }

    public boolean shows(List<String> values, Instant now) {
        return miss(values, now).isEmpty();
    }

    /** Why no query would find a partition's rows. A reason that lasts comes before one that the clock may end. */
    Optional<Miss> miss(List<String> values, Instant now) {
        return IntStream.range(0, settings.isOn() ? keys.size() : 0)
                .boxed()
                .flatMap(key -> miss(key, values.get(key), now).stream())
                .min(Comparator.comparing(Miss::byTheClock));
    }

    private Optional<Miss> miss(int key, String value, Instant now) {
        if (value.equals("__HIVE_DEFAULT_PARTITION__")) {
            return Miss.of(names.get(key) + " is NULL or empty");
        }
        Optional<Miss> miss =
                templated && NO_FOLDER.matcher(keys.get(key).text(value)).find()
                        ? Miss.of("cannot name a folder")
                        : keys.get(key).miss(value, now);
        return miss.map(
                found -> new Miss("%s=%s %s".formatted(names.get(key), value, found.why()), found.byTheClock()));
    }

    private String pathOf(List<String> values) {
        return PLACEHOLDER.matcher(below).replaceAll(found -> {
            int key = place(found.group(1));
            return Matcher.quoteReplacement(escaped(keys.get(key).text(values.get(key))));
        });
    }

    private int place(String name) {
        return names.indexOf(name.toLowerCase(Locale.ROOT));
    }

    private String escaped(String text) {
        return templated
                ? text
                : ESCAPED_BY_HIVE
                        .matcher(text)
                        .replaceAll(
                                found -> "%%%02X".formatted((int) found.group().charAt(0)));
    }

    private String unescaped(String text) {
        return templated
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
    }
}
