package io.partita.ingest;

/** What is refused, so that no file can exhaust memory or time. */
final class Limits {
    /** Of a line, and of a record that spans lines. */
    static final int ROW_CHARACTERS = 4 << 20;

    static final int JSON_DEPTH = 200;
    static final int COLUMNS = 10_000;

    /** Ordinary data shrinks to a tenth or a twentieth, and gzip cannot go below about a thousandth. */
    static final int COMPRESSION_RATIO = 500;

    /** Work grows with rows as well as with bytes. Even a lone column of random booleans has under 8 to the byte. */
    static final int ROWS_PER_COMPRESSED_BYTE = 20;

    /** Up to these, any compression is harmless. */
    static final long HARMLESS_BYTES = 64L << 20;

    static final long HARMLESS_ROWS = 1_000_000;

    private Limits() {}
}
