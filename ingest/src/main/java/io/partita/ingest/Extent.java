package io.partita.ingest;

/** How much of a file is read: its first 256 KiB or so, or all of it. */
public enum Extent {
    START,
    ALL
}
