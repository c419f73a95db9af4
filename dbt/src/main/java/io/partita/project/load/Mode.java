package io.partita.project.load;

import java.util.Locale;

/** How a load's rows meet the table's. A decorator confines each mode to one partition. */
public enum Mode {
    APPEND,
    APPEND_DIRECT,
    REPLACE,
    REPLACE_BACKUP,
    DELETE_IN_ADVANCE,
    /** Replaces just the partitions that the new rows fall in. */
    REPLACE_PARTITIONS;

    public boolean appends() {
        return this == APPEND || this == APPEND_DIRECT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
