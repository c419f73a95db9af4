package io.partita.project;

import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One output of profiles.yml. Only the keys that are used are rendered, so credentials need not be set. */
public record Profile(Target target, List<String> warnings) {
    static final String FILE = "profiles.yml";

    private static final Set<String> USED = Set.of(
            "type",
            "schema",
            "database",
            "catalog",
            "region_name",
            "threads",
            "s3_staging_dir",
            "s3_data_dir",
            "s3_data_naming",
            "s3_tmp_table_dir",
            "lf_tags_database",
            "work_group");
    private static final Set<String> CLIENT_TUNING = Set.of(
            "poll_interval",
            "debug_query_state",
            "num_retries",
            "num_boto3_retries",
            "num_iceberg_retries",
            "skip_workgroup_check",
            "connection_manager");
    /** dbt still reads its flags from the key {@code config}. These change what a run does. */
    private static final Pattern FLAG_WITH_EFFECT = Pattern.compile(
            "fail_fast|indirect_selection|(warn_error|require_|skip_nodes_|source_freshness_|state_).*");

    private static final int DEFAULT_THREADS = 4;

    /** Looks where dbt does: the flag, then DBT_PROFILES_DIR, then the project's folder, then ~/.dbt. */
    public static Path locate(Path projectDir, @Nullable Path profilesDir, Map<String, String> environment) {
        List<Path> folders = new ArrayList<>();
        String named = Environment.dbtVariable(environment, "PROFILES_DIR").orElse(null);
        if (profilesDir != null) {
            folders.add(profilesDir);
        } else if (named != null) {
            folders.add(Path.of(named));
        } else {
            folders.add(projectDir);
            folders.add(Path.of(""));
            folders.add(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".dbt"));
        }
        return folders.stream()
                .map(folder -> folder.resolve(FILE))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new PartitaException("There is no " + FILE + " in "
                        + folders.stream()
                                .map(folder ->
                                        folder.toAbsolutePath().normalize().toString())
                                .distinct()
                                .collect(joining(" or "))
                        + ". Add one with a 'type: athena' output, or name its folder with --profiles-dir"));
    }

    static Profile read(Path file, String profileName, @Nullable String targetName, YamlRenderer renderer) {
        Settings profiles = Yaml.parse(file.toString(), SourceText.decode(file.toString(), SourceText.read(file)));
        for (String flag : profiles.section("config").keys()) {
            if (FLAG_WITH_EFFECT.matcher(flag).matches()) {
                throw profiles.error("'config' sets " + flag
                        + ", which is not read from here. Move it to 'flags' in dbt_project.yml");
            }
        }
        Settings profile = choose(profiles, "profile", profileName);
        String name = targetName != null
                ? targetName
                : renderer.render(profile.only("target"::equals)).text("target").orElse("default");
        Settings written = choose(profile.section("outputs"), "target", name);
        Settings output =
                renderer.render(new Settings(file + ", target '" + name + "'", written.values()).only(USED::contains));
        if (!output.requiredText("type").equals("athena")) {
            throw output.error(
                    "its type is '" + output.get("type") + "'. Choose a 'type: athena' output with --target");
        }
        return new Profile(target(profileName, name, output), warnings(written));
    }

    private static Settings choose(Settings choices, String what, String name) {
        if (!choices.has(name)) {
            throw choices.error("there is no " + what + " named '" + name + "'. It has " + choices.keys());
        }
        return choices.section(name);
    }

    private static Target target(String profileName, String name, Settings output) {
        DataNaming naming = output.choice("s3_data_naming", DataNaming.class).orElse(DataNaming.SCHEMA_TABLE_UNIQUE);
        Map<String, String> tags = LakeReader.tags(output, "lf_tags_database");
        return new Target(
                name,
                output.requiredText("schema"),
                output.text("database").or(() -> output.text("catalog")).orElse(Target.GLUE_CATALOG),
                output.text("region_name").orElse(null),
                output.wholeNumber("threads", 1, Integer.MAX_VALUE).orElse(DEFAULT_THREADS),
                location(output, "s3_staging_dir"),
                location(output, "s3_data_dir"),
                naming.name().toLowerCase(Locale.ROOT),
                location(output, "s3_tmp_table_dir"),
                profileName,
                output.text("work_group").orElse(null),
                tags.isEmpty() ? null : tags);
    }

    private static @Nullable String location(Settings output, String key) {
        return output.location(key).isPresent() ? output.requiredText(key) : null;
    }

    private static List<String> warnings(Settings output) {
        List<String> unused = output.keys().stream()
                .filter(key -> key.equals("work_group") || !(USED.contains(key) || CLIENT_TUNING.contains(key)))
                .toList();
        return unused.isEmpty()
                ? List.of()
                : List.of(FILE + ": not used: " + String.join(", ", unused)
                        + ". Queries run in the stack's own workgroup, with its own roles");
    }
}
