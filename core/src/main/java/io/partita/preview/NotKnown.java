package io.partita.preview;

/** Ends a node's plan early, without a verdict: the rest depends on something that only a build can make. */
public final class NotKnown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NotKnown(String why) {
        super(why, null, false, false);
    }
}
