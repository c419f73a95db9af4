package io.partita.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.Target;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.QueryEngine;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables that a build would write before a task, and the SQL that reads them as they would then be. */
final class Upstream {
    /** Leaves room for the statement around a model's query. */
    private static final int MAX_SQL_BYTES = QueryEngine.MAX_SQL_BYTES - 30_000;

    private static final Pattern HIDDEN_COLUMN = Pattern.compile("\"\\$\\w+\"");

    private final List<ForeseenTable> tables;

    Upstream(ModelRun run, ObjectStore store) {
        Task own = run.task();
        // Of a microbatch model's periods, the first alone names the model's parents.
        Task first = run.invocation().tasks().stream()
                .filter(task -> task.node().equals(own.node()))
                .findFirst()
                .orElseThrow();
        List<Integer> needs = Stream.concat(first.needs().stream(), own.needs().stream())
                .distinct()
                .toList();
        this.tables = Parallel.map(
                        needs, task -> ForeseenTable.slotOf(store, run, task).find())
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    List<ForeseenTable> all() {
        return tables;
    }

    Optional<ForeseenTable> find(TableName table) {
        return tables.stream().filter(each -> each.table().equals(table)).findFirst();
    }

    List<ForeseenTable> namedIn(String sql) {
        return tables.stream()
                .filter(each -> nameOf(each.table()).matcher(sql).find())
                .toList();
    }

    /** Puts the stand-ins in front of a query as common table expressions, so that nothing has to be created. */
    RunnableQuery resolve(String sql) {
        Set<TableName> lacking = new HashSet<>();
        Set<TableName> stale = new HashSet<>();
        List<String> expressions = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        String query = sql;
        for (ForeseenTable read : namedIn(sql)) {
            read.knownColumns();
            lacking.addAll(read.lacking());
            stale.addAll(read.stale());
            if (read.standIn() instanceof String standIn) {
                // The table's own name keeps "orders.id" working, unless the query gives that name to something else.
                String own = read.table().table();
                String name = Sql.identifier(
                        !defines(sql, own) && taken.add(own) ? own : "partita_planned_" + expressions.size());
                query = nameOf(read.table()).matcher(query).replaceAll(Matcher.quoteReplacement(name));
                expressions.add(name + " AS " + Sql.subquery(standIn));
            }
        }
        if (expressions.isEmpty()) {
            return new RunnableQuery(sql, lacking, stale);
        }
        String resolved = "WITH %s\nSELECT * FROM %s".formatted(String.join(",\n", expressions), Sql.subquery(query));
        if (HIDDEN_COLUMN.matcher(sql).find() || resolved.getBytes(UTF_8).length > MAX_SQL_BYTES) {
            throw new NotKnown("Its SQL cannot be tried until the models that it reads are built");
        }
        return new RunnableQuery(resolved, lacking, stale);
    }

    private static boolean defines(String sql, String name) {
        return Pattern.compile(spelled(name) + "\\s*(\\([^()]*\\))?\\s*as\\s*\\(", Pattern.CASE_INSENSITIVE)
                .matcher(sql)
                .find();
    }

    private static Pattern nameOf(TableName table) {
        return Pattern.compile(
                "(?<!\\.)(?:%s\\.)?%s\\.%s"
                        .formatted(spelled(Target.GLUE_CATALOG), spelled(table.database()), spelled(table.table())),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private static String spelled(String name) {
        return "(?:%s|(?<![\\w\"])%s(?![\\w\"]))".formatted(Pattern.quote(Sql.identifier(name)), Pattern.quote(name));
    }
}
