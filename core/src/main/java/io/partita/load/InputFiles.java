package io.partita.load;

import com.google.common.hash.Hashing;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.ingest.FileBytes;
import io.partita.project.ProjectBundle;
import io.partita.project.load.Input;
import io.partita.project.load.ParserOptions;
import io.partita.spi.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds a load's files, opens them, and shares them out among invocations. */
public record InputFiles(ObjectStore store, Supplier<ProjectBundle> bundle) {
    static final int MAX_FILES = 100_000;
    static final long MAX_BYTES = 100L << 30;

    /** With these, the limits above make at most 400 shares, which one execution's history has room for. */
    private static final int SHARES = 100;

    private static final long SMALLEST_SHARE_BYTES = 32L << 20;
    private static final int SMALLEST_SHARE_FILES = 50;

    /** In order of path, those before {@code last_path} too. */
    Stream<InputFile> list(Input input) {
        Predicate<String> wanted = input.paths();
        Stream<InputFile> all = input.bucket() instanceof String bucket
                ? store.startingWith(bucket, input.prefix())
                        .map(file -> new InputFile(bucket, file.path().key(), file.bytes(), file.tag()))
                : bundle.get().filesUnder(input.prefix()).stream()
                        .filter(path -> !path.matches(".*\\.(ya?ml|liquid)"))
                        .map(this::shipped);
        return all.filter(file -> wanted.test(file.path()));
    }

    /** Gives the version that was listed or fails, so that every attempt reads the same rows. */
    FileBytes source(InputFile file) {
        return file.bucket() instanceof String bucket
                ? new FileBytes(file.toString(), () -> store.open(new S3Path(bucket, file.path()), file.tag()))
                : FileBytes.of(file.toString(), bundle.get().read(file.path()));
    }

    static void requireWithinLimits(String load, List<InputFile> files) {
        if (files.size() > MAX_FILES
                || files.stream().mapToLong(InputFile::bytes).sum() > MAX_BYTES) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: one run reads at most %d files and %d GiB. Narrow path_prefix, and load them in several runs"
                            .formatted(load, MAX_FILES, MAX_BYTES >> 30));
        }
        for (InputFile file : files) {
            if (file.bytes() > ParserOptions.MAX_FILE_BYTES) {
                throw new PartitaException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "%s is larger than %d GiB, the limit for one file. Split it"
                                .formatted(file, ParserOptions.MAX_FILE_BYTES >> 30));
            }
        }
    }

    /** Keeps the order. Small files share an invocation, and a large one has its own. */
    static List<List<InputFile>> shares(List<InputFile> files) {
        long mostBytes = Math.max(
                SMALLEST_SHARE_BYTES,
                Math.ceilDiv(files.stream().mapToLong(InputFile::bytes).sum(), SHARES));
        int mostFiles = Math.max(SMALLEST_SHARE_FILES, Math.ceilDiv(files.size(), SHARES));
        List<List<InputFile>> shares = new ArrayList<>();
        long bytes = 0;
        for (InputFile file : files) {
            if (shares.isEmpty() || shares.getLast().size() == mostFiles || bytes + file.bytes() > mostBytes) {
                shares.add(new ArrayList<>());
                bytes = 0;
            }
            shares.getLast().add(file);
            bytes += file.bytes();
        }
        return shares;
    }

    private InputFile shipped(String path) {
        byte[] content = bundle.get().read(path);
        return new InputFile(
                null, path, content.length, Hashing.sha256().hashBytes(content).toString());
    }
}
