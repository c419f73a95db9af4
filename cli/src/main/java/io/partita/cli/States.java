package io.partita.cli;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Artifact;
import io.partita.artifact.EarlierState;
import io.partita.artifact.NodeChooser;
import io.partita.base.S3Path;
import io.partita.cli.stack.Stack;
import io.partita.state.StackStates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens what {@code --state} names, and hands it on to a stack. Only a state that is no local folder needs one. */
final class States {
    private static final List<RunOption> OPTIONS = List.of(RunOption.STATE, RunOption.DEFER_STATE, RunOption.RETRY_OF);

    private final OpenProject project;
    private final Supplier<Stack> stack;
    private final NodeChooser chooser;

    States(OpenProject project, Supplier<Stack> stack) {
        this.project = project;
        this.stack = stack;
        this.chooser = new NodeChooser(project.project(), project.request(), this::open);
    }

    NodeChooser chooser() {
        return chooser;
    }

    static boolean isRemote(String name) {
        return StackStates.isKept(name) || S3Path.tryParse(name).isPresent();
    }

    /** As in dbt, a relative path starts at the project. */
    static Path folderOf(Path project, String name) {
        Path named = project.resolve(name);
        return Files.isRegularFile(named) ? named.resolveSibling("") : named;
    }

    private EarlierState open(String name) {
        if (isRemote(name)) {
            return new EarlierState(name, file -> read(name, file));
        }
        Path folder = folderOf(project.folder(), name);
        return new EarlierState(
                folder.toString(),
                file -> read(file.equals(EarlierState.CURRENT_SOURCES) ? currentSources() : folder.resolve(file)));
    }

    private Optional<byte[]> read(String remote, String file) {
        Optional<byte[]> stored =
                new StackStates(stack.get().store(), stack.get().bucket(), project.project()).find(remote, file);
        return file.equals(EarlierState.CURRENT_SOURCES) ? stored.or(() -> read(currentSources())) : stored;
    }

    private Path currentSources() {
        return project.target().path().resolve(Artifact.SOURCES.fileName());
    }

    static Optional<byte[]> read(Path file) {
        try {
            return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads all that the request needs of its states, and so refuses it if a selector or a state is wrong. */
    void check() {
        chooser.nodes(_ -> {});
        chooser.deferrals(List.of(), _ -> List.of());
        if (project.request().command() == Command.CLONE) {
            chooser.originals(List.of());
        }
    }

    /** The request with the files that {@link #check} has read, uploaded. So a retry of it meets the same state. */
    RunRequest pinned(RunRequest request, Stack target) {
        RunRequest pinned = request;
        for (RunOption option : OPTIONS) {
            pinned = pinned.with(
                    option,
                    chooser.state(option)
                            .filter(state -> !state.used().isEmpty())
                            .map(state -> upload(state, target))
                            .orElse(null));
        }
        return pinned;
    }

    private static S3Path upload(EarlierState state, Stack target) {
        Hasher hasher = Hashing.sha256().newHasher();
        state.used().forEach((name, content) -> hasher.putUnencodedChars(name).putBytes(content));
        S3Path folder = new S3Path(target.bucket(), "projects/state-" + hasher.hash());
        state.used().forEach((name, content) -> target.store().write(folder.resolve(name), content));
        return folder;
    }
}
