package io.partita.load;

import io.partita.base.Column;
import io.partita.project.Node;
import java.util.List;

/**
 * What a load hands to the pipeline, found without reading its rows.
 *
 * @param node with the settings that the load's mode amounts to
 * @param select gives the table's columns from those of the clean copies
 */
public record PlannedLoad(Node node, String select, List<Column> clean, int files, int shares) {}
