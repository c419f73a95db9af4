package io.partita.ingest;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A time as a text gives it.
 *
 * @param zone null if the text names none
 */
record WrittenTime(LocalDateTime local, @Nullable ZoneId zone) {
    @Override
    public String toString() {
        return DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.US).format(local);
    }
}
