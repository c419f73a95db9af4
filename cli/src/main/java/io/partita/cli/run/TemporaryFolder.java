package io.partita.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A new folder on this machine. Closing it deletes it with all that it holds. */
public record TemporaryFolder(Path path) implements Closeable {
    public TemporaryFolder() throws IOException {
        this(Files.createTempDirectory("partita"));
    }

    public void write(String file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }

    public void write(String file, byte[] content) throws IOException {
        MoreFiles.createParentDirectories(path.resolve(file));
        Files.write(path.resolve(file), content);
    }

    /** Packs the dbt project that has been written here, with its own profile. */
    public ProjectBundle pack() {
        return Project.pack(path, path, null, Map.of(), Map.of());
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
