package io.partita.catalog;

import io.partita.spi.TableDefinition;
import java.util.Map;
import java.util.TreeMap;

/**
 * Makes queries of a partitioned table fail for as long as it lacks some of its partitions, since Glue cannot create a
 * table and its partitions in one step.
 *
 * <p>Athena's manual says that it refuses a table with partition projection turned on and no key configured. Trino and
 * Presto refuse one that has {@code presto_offline}, and show its text.
 */
public final class OfflineSwitch {
    private static final String NOTICE = "presto_offline";
    private static final String WHY =
            "Partita is registering its partitions. Try again shortly. If that run has failed, run the model again";
    private static final String PROJECTION = "projection.";

    /** Starts the names under which the table's own values of those parameters wait. */
    private static final String SET_ASIDE = "partita_aside.";

    private OfflineSwitch() {}

    public static boolean is(TableDefinition table) {
        return WHY.equals(table.parameters().get(NOTICE));
    }

    public static TableDefinition taken(TableDefinition table) {
        if (is(table)) {
            return table;
        }
        Map<String, String> parameters = new TreeMap<>();
        table.parameters().forEach((key, value) -> parameters.put(isUsed(key) ? SET_ASIDE + key : key, value));
        parameters.put(NOTICE, WHY);
        parameters.put(PROJECTION + "enabled", "true");
        return table.withParameters(parameters);
    }

    public static TableDefinition lifted(TableDefinition table) {
        if (!is(table)) {
            return table;
        }
        Map<String, String> parameters = new TreeMap<>();
        table.parameters().forEach((key, value) -> {
            if (!isUsed(key)) {
                parameters.put(key.startsWith(SET_ASIDE) ? key.substring(SET_ASIDE.length()) : key, value);
            }
        });
        return table.withParameters(parameters);
    }

    private static boolean isUsed(String key) {
        return key.equals(NOTICE) || key.startsWith(PROJECTION);
    }
}
