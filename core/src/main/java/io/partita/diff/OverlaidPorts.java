package io.partita.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.reflect.Reflection;
import io.partita.base.TableName;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Ports;
import io.partita.spi.QueryEngine;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ports of a diff's task: whoever asks Glue or Athena for a table that has been staged gets the staged one. So templates
 * and the steps that write rows do just what they would in a build.
 */
public final class OverlaidPorts {
    private final WorkingFile<Overlay> overlay;
    private volatile @Nullable Map<TableName, TableName> known;

    public OverlaidPorts(ModelRun run, ObjectStore store) {
        this.overlay = new WorkingFile<>(store, run.path(Overlay.KEY + ".json"), Overlay.class);
    }

    public Ports around(Ports ports) {
        return ports.with(around(ports.catalog()), around(ports.queries()));
    }

    public Catalog around(Catalog catalog) {
        return Reflection.newProxy(Catalog.class, (_, method, arguments) -> {
            if (method.getName().equals("tables")) {
                return tables(catalog, (String) arguments[0], (String) arguments[1]);
            }
            if (arguments != null && arguments[0] instanceof TableName table) {
                arguments[0] = standIns().getOrDefault(table, table);
            }
            return call(catalog, method, arguments);
        });
    }

    private QueryEngine around(QueryEngine engine) {
        return Reflection.newProxy(QueryEngine.class, (_, method, arguments) -> {
            if (method.getName().equals("start")) {
                arguments[0] = Redirection.of((String) arguments[0], standIns());
            }
            return call(engine, method, arguments);
        });
    }

    private Map<TableName, TableDefinition> tables(Catalog catalog, String database, String prefix) {
        Map<TableName, TableDefinition> tables = new LinkedHashMap<>(catalog.tables(database, prefix));
        standIns().forEach((own, staged) -> {
            if (own.database().equalsIgnoreCase(database) && own.table().startsWith(prefix)) {
                tables.put(own, catalog.get(staged));
            }
        });
        return tables;
    }

    /** There are none until the task's first step has settled them. */
    private Map<TableName, TableName> standIns() {
        if (known == null) {
            known = overlay.find().map(Overlay::names).orElse(null);
        }
        return requireNonNullElse(known, Map.of());
    }

    private static @Nullable Object call(Object port, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(port, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
