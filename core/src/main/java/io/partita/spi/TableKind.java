package io.partita.spi;

import org.jspecify.annotations.Nullable;

/** The formats that a table can have. A view counts as one. */
public enum TableKind {
    HIVE("a Hive table", "table", 3, null),
    ICEBERG("an Iceberg table", "iceberg_table", 6, "metadata_location"),
    VIEW("a view", "view", 3, null);

    private final String inWords;
    private final String inDbt;
    private final int timeDigits;

    /** The Glue parameter that names the current commit, in a format whose own metadata lists its files. */
    final @Nullable String commitParameter;

    TableKind(String inWords, String inDbt, int timeDigits, @Nullable String commitParameter) {
        this.inWords = inWords;
        this.inDbt = inDbt;
        this.timeDigits = timeDigits;
        this.commitParameter = commitParameter;
    }

    public String inWords() {
        return inWords;
    }

    /** Its type in catalog.json. */
    public String inDbt() {
        return inDbt;
    }

    /** How many decimals of a second a timestamp keeps. */
    public int timeDigits() {
        return timeDigits;
    }
}
