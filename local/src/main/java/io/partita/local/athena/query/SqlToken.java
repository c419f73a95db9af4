package io.partita.local.athena.query;

/** A piece of SQL as it was written, quotes included, and the offset at which it starts. */
public record SqlToken(Kind kind, String text, int start) {
    /** The names are also those of the groups in each {@link Dialect}'s pattern. */
    public enum Kind {
        NUMBER,
        WORD,
        STRING,
        QUOTED,
        SYMBOL
    }

    public int end() {
        return start + text.length();
    }

    /** Whether this is the given keyword, in any case, or the given symbol. */
    public boolean is(String keyword) {
        return text.equalsIgnoreCase(keyword);
    }
}
