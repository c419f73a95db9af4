package io.partita.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A project as it is uploaded: the files that dbt would read, the chosen target, and the environment variables that
 * the project reads. It never holds profiles.yml, credentials or other variables, but names the secrets that the target
 * holds.
 */
public final class ProjectBundle {
    private static final int FORMAT_VERSION = 1;
    private static final String HEADER_ENTRY = "bundle.json";
    private static final String FILE_PREFIX = "project/";
    private static final String CUSTOM_PREFIX = "DBT_ENV_CUSTOM_ENV_";
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final Pattern ENV_VAR_CALL = Pattern.compile("env_var\\s*\\(\\s*[\\\\'\"]+([^\\\\'\"\\s]+)");

    record Header(
            int version,
            Target target,
            NavigableMap<String, String> environment,
            List<String> packageDirs,
            List<String> warnings) {}

    record Stamp(int version) {}

    private final Header header;
    private final NavigableMap<String, byte[]> files;

    private ProjectBundle(Header header, NavigableMap<String, byte[]> files) {
        this.header = header;
        this.files = files;
    }

    /** Reads a project's folder. Of the environment it keeps the variables whose names the files spell out. */
    public static ProjectBundle pack(
            Path projectDir,
            @Nullable Path profilesDir,
            @Nullable String target,
            Map<String, @Nullable Object> vars,
            Map<String, String> environment) {
        GoogleKeys.requireNoneIn("--vars", vars);
        NavigableMap<String, String> secrets = new TreeMap<>();
        YamlRenderer renderer = YamlRenderer.forProfile(vars, name -> {
            if (Environment.isSecret(name) && environment.get(name) instanceof String value) {
                secrets.put(name, value);
            }
            return environment.get(name);
        });
        Settings projectFile = ProjectFolder.projectFile(projectDir, "");
        String profileName = Environment.dbtVariable(environment, "PROFILE")
                .orElseGet(() ->
                        renderer.render(projectFile.only("profile"::equals)).requiredText("profile"));
        Profile profile = Profile.read(
                Profile.locate(projectDir, profilesDir, environment),
                profileName,
                target == null ? Environment.dbtVariable(environment, "TARGET").orElse(null) : target,
                renderer);
        ProjectFolder folder =
                new ProjectFolder(projectDir, YamlRenderer.forProject(profile.target(), vars, environment::get));
        // Deferral reads the schema from a scheduled run's manifest, so that is not to be masked.
        secrets.values()
                .removeIf(secret -> !profile.target().toString().contains(secret)
                        || profile.target().schema().contains(secret));
        Header header = new Header(FORMAT_VERSION, profile.target(), secrets, folder.packageDirs(), profile.warnings());
        ProjectBundle bundle = new ProjectBundle(header, folder.files());
        return bundle.withVariables(bundle.namedVariables(vars), environment);
    }

    /** This bundle with more variables, less those that are secret or not set. */
    public ProjectBundle withVariables(Set<String> names, Map<String, String> environment) {
        NavigableMap<String, String> kept = new TreeMap<>(header.environment());
        environment.forEach((name, value) -> {
            if ((names.contains(name) || name.startsWith(CUSTOM_PREFIX))
                    && !Environment.isSecret(name)
                    && !GoogleKeys.isIn(value)) {
                kept.put(name, value);
            }
        });
        return new ProjectBundle(
                new Header(FORMAT_VERSION, target(), kept, header.packageDirs(), header.warnings()), files);
    }

    private Set<String> namedVariables(Map<String, @Nullable Object> vars) {
        Stream<String> texts = files.keySet().stream()
                .filter(file -> !file.endsWith(".csv") && !file.startsWith("loads/"))
                .map(this::text);
        return Stream.concat(texts, Stream.of(vars.toString()))
                .flatMap(text -> ENV_VAR_CALL.matcher(text).results())
                .map(call -> call.group(1))
                .collect(Collectors.toSet());
    }

    public static ProjectBundle fromZip(byte[] zip) {
        byte[] header = null;
        NavigableMap<String, byte[]> files = new TreeMap<>();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip), UTF_8)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (entry.getName().equals(HEADER_ENTRY)) {
                    header = in.readAllBytes();
                } else if (entry.getName().startsWith(FILE_PREFIX)) {
                    files.put(entry.getName().substring(FILE_PREFIX.length()), in.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new PartitaException(
                    ErrorCode.DAMAGED_FILE, "The uploaded project is damaged. Deploy or run it again", e);
        }
        if (header == null) {
            throw new PartitaException("The uploaded file is not a project that Partita packed. Deploy it again");
        }
        int version = Json.read(header, Stamp.class).version();
        if (version > FORMAT_VERSION) {
            throw new PartitaException(
                    ErrorCode.NEWER_FORMAT,
                    "The project was packed in format " + version + ", but this stack reads up to " + FORMAT_VERSION
                            + ". Deploy the newer Partita to the stack");
        }
        return new ProjectBundle(Json.read(header, Header.class), files);
    }

    /** The same project always gives the same bytes. */
    public byte[] toZip() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes, UTF_8)) {
            write(out, HEADER_ENTRY, Json.bytes(header));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                write(out, FILE_PREFIX + file.getKey(), file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(ZipOutputStream out, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIME);
        out.putNextEntry(entry);
        out.write(content);
        out.closeEntry();
    }

    /** The digest of {@link #toZip}, in hexadecimal. */
    public String sha256() {
        return Hashing.sha256().hashBytes(toZip()).toString();
    }

    public Target target() {
        return header.target();
    }

    public Environment environment() {
        return name -> Environment.isSecret(name) ? null : header.environment().get(name);
    }

    /** The secret variables whose values the target holds. */
    public Map<String, String> secrets() {
        return Maps.filterKeys(header.environment(), Environment::isSecret);
    }

    /** All that it holds of the profile and the environment, to be searched. */
    public String settings() {
        return target() + " " + header.environment().values();
    }

    /** The variables that dbt copies into the metadata of its artifacts, by the names that they have there. */
    public Map<String, String> customEnvironment() {
        return header.environment().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith(CUSTOM_PREFIX))
                .collect(Collectors.toMap(
                        variable -> variable.getKey().substring(CUSTOM_PREFIX.length()), Map.Entry::getValue));
    }

    /** What the profile sets that Partita does not use. */
    public List<String> warnings() {
        return List.copyOf(header.warnings());
    }

    /** The bytes of a file, by its path from the project's folder. */
    public byte[] read(String file) {
        byte[] content = files.get(file);
        if (content == null) {
            throw new PartitaException(file + ": the packed project has no such file");
        }
        return content.clone();
    }

    public String text(String file) {
        return SourceText.decode(file, read(file));
    }

    /** The files whose paths start with some text, such as a folder with its closing slash, in order of path. */
    public List<String> filesUnder(String folder) {
        return List.copyOf(
                files.subMap(folder, true, folder + Character.MAX_VALUE, false).keySet());
    }

    /** The folder of each installed package, with its closing slash. */
    List<String> packageDirs() {
        return List.copyOf(header.packageDirs());
    }
}
