package io.partita.spi;

/** The formats that a table can have. A view counts as one. */
public enum TableKind {
    HIVE("a Hive table"),
    ICEBERG("an Iceberg table"),
    VIEW("a view");

    private final String inWords;

    TableKind(String inWords) {
        this.inWords = inWords;
    }

    public String inWords() {
        return inWords;
    }
}
