package io.partita.local.states;

import io.partita.asl.History;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the descriptions of executions in a persistent map, and the latest histories of ended ones in memory. */
final class Archive {
    private static final Duration RETENTION = Duration.ofDays(90);

    private final Map<String, String> descriptions;
    private final LinkedHashMap<String, History> histories = new LinkedHashMap<>();
    private final long historyBytes;
    private long weight;

    /** @param historyBytes about how much memory the histories may take before the oldest are dropped */
    Archive(Map<String, String> descriptions, long historyBytes) {
        this.descriptions = descriptions;
        this.historyBytes = historyBytes;
    }

    /** Forgets what AWS would have forgotten by now, and ends and returns the executions that a restart cut short. */
    List<Description> reopen() {
        Instant oldest = Instant.now().minus(RETENTION);
        List<Description> aborted = new ArrayList<>();
        for (Description description : all()) {
            if (description.stopped() == null) {
                aborted.add(description.endedWith(
                        Outcome.aborted(null, "The local stack stopped while this execution was running.")));
            } else if (description.stopped().isBefore(oldest)) {
                descriptions.remove(description.arn());
            }
        }
        aborted.forEach(this::save);
        return aborted;
    }

    void save(Description description) {
        descriptions.put(description.arn(), Json.text(description));
    }

    Optional<Description> find(String arn) {
        return Optional.ofNullable(descriptions.get(arn)).map(Archive::read);
    }

    List<Description> all() {
        return descriptions.values().stream().map(Archive::read).toList();
    }

    private static Description read(String json) {
        Description description = Json.read(json, Description.class);
        if (description.formatVersion() > Description.FORMAT_VERSION) {
            throw new PartitaException(
                    "The local stack's executions were stored by a newer Partita. Upgrade, or use another PARTITA_HOME.");
        }
        return description;
    }

    synchronized void keep(String arn, History history) {
        histories.put(arn, history);
        weight += history.weight();
        while (weight > historyBytes && histories.size() > 1) {
            weight -= histories.pollFirstEntry().getValue().weight();
        }
    }

    synchronized Optional<History> history(String arn) {
        return Optional.ofNullable(histories.get(arn));
    }
}
