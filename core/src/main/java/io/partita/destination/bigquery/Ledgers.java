package io.partita.destination.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.JournalFolders;
import io.partita.journal.TableJournal;
import io.partita.node.DeliveryCheck;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.io.IOException;

/** Keeps a table's {@link Ledger}. Only the holder of its lock writes it. */
public record Ledgers(ModelRun run, ObjectStore store, TableJournal tableJournal, DeliveryCheck delivery) {
    /** As it is for this run, which may have to wait to hear how the last one has ended. */
    public Ledger opened() {
        return read().openedBy(run.id(), tableJournal.read(), delivery::wasReported);
    }

    Ledger read() {
        return store.find(path()).map(found -> decode(found.content())).orElse(Ledger.EMPTY);
    }

    void write(Ledger ledger) {
        tableJournal.held();
        store.writeJson(path(), ledger);
    }

    private Ledger decode(byte[] content) {
        try {
            JsonNode json = Json.MAPPER.readTree(content);
            TableJournal.requireVersion(path(), json.path("formatVersion").asInt(), Ledger.FORMAT_VERSION);
            return Json.MAPPER.treeToValue(json, Ledger.class);
        } catch (IOException e) {
            throw new PartitaException(
                    ErrorCode.DAMAGED_FILE,
                    path() + " is damaged. Restore it; or delete it, which forgets which files the table has",
                    e);
        }
    }

    private S3Path path() {
        return new JournalFolders(run.bucket()).of(run.table()).resolve("bigquery.json");
    }
}
