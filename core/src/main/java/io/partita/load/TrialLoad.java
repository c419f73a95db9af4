package io.partita.load;

import io.partita.base.Column;
import io.partita.project.Node;
import io.partita.replay.StepContext;
import java.util.List;

/**
 * What a load would hand to the pipeline, found without reading its rows.
 *
 * @param node with the settings that the load's mode amounts to
 * @param select gives the table's columns from those of the clean copies
 */
public record TrialLoad(Node node, String select, List<Column> clean, int files) {
    public static TrialLoad of(StepContext context, Node node) {
        Node planned = new LoadPlanner(context, node).plan();
        LoadJob load = context.workspace().load(LoadJob.class);
        return new TrialLoad(planned, load.select(), CleanCopy.columns(load.plan()), load.files());
    }
}
