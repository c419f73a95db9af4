package io.partita.ingest;

import java.util.Locale;

/** The types of values, each with the class that a {@link Row} holds it in. */
public enum ValueType {
    /** A Boolean. */
    BOOLEAN,
    /** A Long. */
    LONG,
    /** A Double. */
    DOUBLE,
    /** A String. */
    STRING,
    /** An Instant. */
    TIMESTAMP,
    /** A String of checked JSON, or a Map or a List of values if it is bound to a record or a list. */
    JSON,
    /** A LocalDate. */
    DATE,
    /** What a clock shows, as the Instant at which a clock in UTC shows that. */
    DATETIME,
    /** A BigDecimal. */
    NUMERIC;

    public boolean isTemporal() {
        return this == TIMESTAMP || this == DATETIME || this == DATE;
    }

    boolean isNumber() {
        return this == LONG || this == DOUBLE || this == NUMERIC;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
