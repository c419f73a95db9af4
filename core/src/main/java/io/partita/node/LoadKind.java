package io.partita.node;

import io.partita.preview.Forecast;
import io.partita.table.Next;

/** A load, whose rows come from files in S3. */
public record LoadKind(UnderLock underLock, TableBuilder tableBuilder, Loads loads) implements NodeKind {

    @Override
    public Next.Begun begin() {
        return underLock.buildWithoutSchema(
                journal -> loads.begin(tableBuilder.templates().node(), () -> tableBuilder.runPreHooks(journal)));
    }

    @Override
    public void foresee(Outlook outlook, Forecast forecast) {
        loads.foresee(outlook.journal(), outlook.node(), forecast, outlook.sheet());
    }
}
