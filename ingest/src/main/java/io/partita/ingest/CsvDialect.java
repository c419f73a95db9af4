package io.partita.ingest;

import org.jspecify.annotations.Nullable;

/**
 * How text is cut into cells, with the meaning that Embulk's CSV parser gives each option.
 *
 * @param delimiter null to tell it from each file
 * @param quote null if values are never quoted
 * @param escape stands, within quotes, before a quote or itself
 * @param trim null to trim only a file whose header has a space after each delimiter
 * @param maxQuoted the most characters of a quoted value
 */
public record CsvDialect(
        @Nullable String delimiter,
        @Nullable Character quote,
        @Nullable Character escape,
        @Nullable Integer skipLines,
        @Nullable String nullString,
        @Nullable String commentMarker,
        @Nullable Boolean trim,
        boolean allowOptionalColumns,
        boolean allowExtraColumns,
        int maxQuoted) {
    /** RFC 4180, which has no escape but the doubled quote. */
    public static CsvDialect standard(@Nullable String delimiter) {
        return new CsvDialect(delimiter, '"', null, null, null, null, null, false, false, Integer.MAX_VALUE);
    }
}
