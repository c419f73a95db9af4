package io.partita.journal;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.base.S3Path;
import java.io.IOException;

/** Reads a {@link Journal} of any format version, as one of the current version. */
final class StoredJournal {
    private StoredJournal() {}

    static Journal decode(S3Path path, byte[] content) {
        try {
            JsonNode json = Json.MAPPER.readTree(content);
            int version = json.path("formatVersion").asInt();
            if (version == 1) {
                return fromVersion1(Json.MAPPER.treeToValue(json, Journal.class));
            }
            TableJournal.requireVersion(path, version, Journal.FORMAT_VERSION);
            return Json.MAPPER.treeToValue(json, Journal.class);
        } catch (IOException e) {
            throw TableJournal.unreadable(path, e);
        }
    }

    /**
     * Version 1 has no standings, and does not say which entries are repeatable. So only its last append or rollback can
     * be taken up again, and Step Functions tells whether that was reported.
     */
    private static Journal fromVersion1(Journal old) {
        String last = old.open().or(old::lastChange).map(Entry::run).orElse("");
        return new Journal(Journal.FORMAT_VERSION, old.lockedBy(), old.entries())
                .changing(
                        _ -> true,
                        entry -> entry.with(entry.run().equals(last) ? standingOfLast(entry) : Standing.FINAL));
    }

    private static Standing standingOfLast(Entry entry) {
        boolean rollsBack = entry.state() == State.ROLLING_BACK || entry.state() == State.ROLLED_BACK;
        boolean appends =
                entry.opening().action() == Action.APPEND && entry.cleanup().allowsRollback();
        if (!rollsBack && !appends) {
            return Standing.FINAL;
        }
        return entry.state().isOpen() ? Standing.UNFINISHED : Standing.FINISHED;
    }
}
