package io.partita.ingest;

/** A file that gives no table as it is. The message names the file, the place, the cause and the fix. */
public final class UnreadableFile extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnreadableFile(String file, String why) {
        super(file + ": " + why);
    }
}
