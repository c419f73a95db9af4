package io.partita.journal;

/** What a publish changes, in numbers. */
public record Tally(long rows, int partitionsCreated, int partitionsReplaced, int partitionsRemoved, int batches) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0);

    /** The numbers of undoing it. */
    public Tally reversed() {
        return new Tally(0, partitionsRemoved, partitionsReplaced, partitionsCreated, 0);
    }
}
