package io.partita.infra;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.partita.api.RunKeys;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.Timetable;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.project.GoogleKeys;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a deployment's settings from CDK context: {@code cdk.json}, or {@code --context} on the command line. */
record ContextSettings(JsonNode context) {
    private static final List<String> KEYS = List.of(
            "project",
            "profilesDir",
            "target",
            "stackName",
            "schedule",
            "timeZone",
            "schedules",
            "sourceBuckets",
            "sourceDatabases",
            "sourceCatalogs",
            "resultFolders",
            "writableBuckets",
            "writableDatabases",
            "databasePrefixes",
            "dataFolders",
            "kmsKeys",
            "maxQueries",
            "scanLimit",
            "bucket",
            "workgroup",
            "workgroupResults",
            "alarmTopic",
            "alarmEmails",
            "googleSecret",
            "googleProvider",
            "googleServiceAccount",
            "bigQueryPackage",
            "lambdaPackage");
    /** The keys of an execution's input, less those that the deployment fills in. */
    private static final List<String> SCHEDULE_KEYS = Stream.concat(
                    Stream.of("schedule", "timeZone", RunRequest.COMMAND),
                    Stream.of(RunOption.values())
                            .filter(option -> !Schedules.OWN_OPTIONS.contains(option))
                            .map(RunOption::key))
            .toList();

    private static final String DAILY = "cron(0 3 * * ? *)";
    private static final String OFF = "off";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([MGT])B");

    /** Reads the settings. Relative paths start at {@code root}, the folder of {@code cdk.json}. */
    static PartitaProps read(Map<?, ?> context, Path root, Map<String, String> environment) {
        ObjectNode ours = Json.MAPPER.createObjectNode();
        context.forEach((key, value) -> {
            if (isOurs(String.valueOf(key))) {
                GoogleKeys.requireNoneIn(String.valueOf(key), value);
                ours.set(String.valueOf(key), Json.MAPPER.valueToTree(value));
            }
        });
        return new ContextSettings(ours).props(root, environment);
    }

    /** CDK's own keys share the context, and all have punctuation. A misspelling of one of ours may have some too. */
    private static boolean isOurs(String key) {
        boolean meantForUs = key.matches("\\w+") || KEYS.stream().anyMatch(key.replace("-", "")::equalsIgnoreCase);
        if (meantForUs && !KEYS.contains(key)) {
            throw new PartitaException(
                    "The context key '%s' is unknown. The keys are %s.".formatted(key, String.join(", ", KEYS)));
        }
        return meantForUs;
    }

    private PartitaProps props(Path root, Map<String, String> environment) {
        PartitaProps.Builder props = PartitaProps.builder(
                        root.resolve(text("project").orElse("")))
                .environment(environment)
                .sourceBuckets(list("sourceBuckets"))
                .sourceDatabases(list("sourceDatabases"))
                .sourceCatalogs(catalogs())
                .resultFolders(list("resultFolders"))
                .writableBuckets(list("writableBuckets"))
                .writableDatabases(list("writableDatabases"))
                .databasePrefixes(list("databasePrefixes"))
                .dataFolders(list("dataFolders"))
                .kmsKeys(list("kmsKeys"))
                .alarmEmails(list("alarmEmails"));
        text("profilesDir").map(root::resolve).ifPresent(props::profilesDir);
        text("lambdaPackage").map(root::resolve).ifPresent(props::lambdaPackage);
        text("bigQueryPackage").map(root::resolve).ifPresent(props::bigQueryPackage);
        text("googleSecret").ifPresent(props::googleSecret);
        text("googleProvider").ifPresent(props::googleProvider);
        text("googleServiceAccount").ifPresent(props::googleServiceAccount);
        text("target").ifPresent(props::target);
        text("stackName").ifPresent(props::name);
        text("bucket").ifPresent(props::bucket);
        text("alarmTopic").ifPresent(props::alarmTopic);
        scalar("maxQueries").map(ContextSettings::queries).ifPresent(props::maxQueries);
        scalar("scanLimit").map(ContextSettings::bytes).ifPresent(props::scanLimitBytes);
        if (text("workgroup").isPresent() != text("workgroupResults").isPresent()) {
            throw new PartitaException("workgroup and workgroupResults go together. Give the name of the existing "
                    + "workgroup, and its query result location as s3://bucket/folder.");
        }
        text("workgroup")
                .ifPresent(
                        name -> props.workgroup(name, text("workgroupResults").orElseThrow()));
        schedules().forEach(props::addSchedule);
        return props.build();
    }

    private Map<String, String> catalogs() {
        Map<String, String> catalogs = new TreeMap<>();
        for (String item : list("sourceCatalogs")) {
            List<String> parts =
                    Splitter.on('=').trimResults().omitEmptyStrings().splitToList(item);
            if (parts.size() != 2) {
                throw new PartitaException("sourceCatalogs: '" + item + "' is not like partner=111122223333.");
            }
            catalogs.put(parts.getFirst(), parts.getLast());
        }
        return catalogs;
    }

    /** The daily run is only a default, so naming any schedules replaces it. */
    private List<PartitaSchedule> schedules() {
        String zone = text("timeZone").orElse(Timetable.DEFAULT_ZONE);
        List<PartitaSchedule> schedules = new ArrayList<>();
        String expression = text("schedule").orElse(context.hasNonNull("schedules") ? OFF : DAILY);
        if (!expression.equals(OFF)) {
            schedules.add(
                    new PartitaSchedule(RunKeys.DEFAULT_SCHEDULE, expression, zone, Json.MAPPER.createObjectNode()));
        }
        namedSchedules()
                .forEachEntry((name, settings) -> named(name, settings, zone).ifPresent(schedules::add));
        return schedules;
    }

    private JsonNode namedSchedules() {
        JsonNode given = context.path("schedules");
        try {
            // The command line can only give text.
            JsonNode named = given.isTextual()
                    ? Json.MAPPER
                            .reader()
                            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .readTree(given.asText())
                    : given;
            if (!context.hasNonNull("schedules")
                    || (named.isObject() && named.valueStream().allMatch(JsonNode::isObject))) {
                return named;
            }
        } catch (JsonProcessingException e) {
            throw new PartitaException("schedules: this is not JSON: " + e.getOriginalMessage(), e);
        }
        throw new PartitaException("schedules: expected settings by name, such as "
                + "{\"hourly\": {\"schedule\": \"rate(1 hour)\", \"select\": \"tag:hourly\"}}, but found " + given
                + ".");
    }

    private static Optional<PartitaSchedule> named(String name, JsonNode settings, String defaultZone) {
        String expression;
        String zone;
        try {
            settings.forEachEntry((key, _) -> {
                if (!SCHEDULE_KEYS.contains(key)) {
                    throw new PartitaException("the key '%s' is unknown. The keys are %s."
                            .formatted(key, String.join(", ", SCHEDULE_KEYS)));
                }
            });
            ContextSettings own = new ContextSettings(settings);
            expression = own.text("schedule")
                    .orElseThrow(() -> new PartitaException("it needs the key schedule, such as " + DAILY + "."));
            zone = own.text("timeZone").orElse(defaultZone);
        } catch (PartitaException e) {
            throw PartitaSchedule.refusal(name, e);
        }
        ObjectNode input = settings.<ObjectNode>deepCopy().remove(List.of("schedule", "timeZone"));
        return expression.equals(OFF)
                ? Optional.empty()
                : Optional.of(new PartitaSchedule(name, expression, zone, input));
    }

    private static int queries(String text) {
        Integer number = Ints.tryParse(text);
        if (number == null) {
            throw new PartitaException("maxQueries: '" + text + "' is not a whole number.");
        }
        return number;
    }

    private static long bytes(String text) {
        Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new PartitaException(
                    "scanLimit: '" + text + "' is not a size. Write it like 500 MB, 20 GB or 1.5 TB.");
        }
        return new BigDecimal(size.group(1))
                .movePointRight(6 + 3 * "MGT".indexOf(size.group(2)))
                .longValue();
    }

    private Optional<JsonNode> value(String key) {
        return context.hasNonNull(key) ? Optional.of(context.get(key)) : Optional.empty();
    }

    private Optional<String> scalar(String key) {
        return value(key).map(value -> value.isTextual() ? value.asText().strip() : value.toString());
    }

    private Optional<String> text(String key) {
        return value(key).map(value -> text(key, value));
    }

    private static String text(String key, JsonNode value) {
        if (value.isTextual() && !value.asText().isBlank()) {
            return value.asText().strip();
        }
        throw new PartitaException("%s: expected some text, but found %s.".formatted(key, value));
    }

    /** A JSON list, or one text with commas, which is all that the command line can give. */
    private List<String> list(String key) {
        if (context.path(key).isArray()) {
            return context.path(key).valueStream().map(item -> text(key, item)).toList();
        }
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(text(key).orElse(""));
    }
}
