package io.partita.load;

import io.partita.replay.Remarks;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.task.ModelRun;

/** Accounts for every row that was read, before the destination takes the clean copies. */
public record GatherFiles(ModelRun run, ObjectStore store, Remarks remarks) {
    public RowTotals gather(LoadJob load) {
        RowTotals findings = Parallel.numbered(
                        load.shares(), number -> store.readJson(LoadJob.findingsPath(run, number), RowTotals.class))
                .stream()
                .reduce(RowTotals.NONE, RowTotals::plus);
        load.requirePublishable(findings);
        report(load, findings);
        if (load.recordsFiles()) {
            new FileRecords(run, store).complete(findings.partitions());
        }
        return findings;
    }

    private void report(LoadJob load, RowTotals findings) {
        remarks.say(load.output().mode() + "; " + load.account(findings));
        warnOfRejects("Bad rows left out", findings.bad());
        warnOfRejects("Rows left out as older than expiration_ms", findings.expired());
        if (findings.clean() == 0) {
            remarks.warn(
                    findings.filtered() > 0 ? "The filters leave no rows to load" : "The files have no rows to load");
        }
        findings.warnings().values().forEach(remarks::warn);
    }

    private void warnOfRejects(String kind, RowTotals.Count rejects) {
        if (rejects.rows() > 0) {
            remarks.warn("%s: %d, listed in %s. The first is %s"
                    .formatted(kind, rejects.rows(), LoadJob.rejectsFolder(run).folderUri(), rejects.example()));
        }
    }
}
