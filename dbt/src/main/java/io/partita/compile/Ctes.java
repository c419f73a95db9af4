package io.partita.compile;

import static java.util.stream.Collectors.joining;

import io.partita.base.Sql;
import io.partita.base.SqlTokens;
import java.util.List;
import java.util.Map;

/** Puts ephemeral models into the query that reads them. */
final class Ctes {
    private Ctes() {}

    static String name(ParsedNode ephemeral) {
        String name = "__dbt__cte__" + ephemeral.relation().identifier();
        return name.matches("\\w+") ? name : Sql.identifier(name);
    }

    /** Adds the queries, by name, in front of any common table expressions that the query has of its own. */
    static String inject(Map<String, String> queries, String sql) {
        if (queries.isEmpty()) {
            return sql;
        }
        String ctes = queries.entrySet().stream()
                .map(cte -> " " + cte.getKey() + " as " + Sql.subquery(nestable(withoutSemicolon(cte.getValue()))))
                .collect(joining(","));
        SqlTokens tokens = SqlTokens.of(sql);
        if (!tokens.hasNext() || !tokens.peek().is("with")) {
            return "with" + ctes + " " + nestable(sql).stripLeading();
        }
        int afterWith = tokens.next().end();
        // Every member of a WITH RECURSIVE must list its columns, and those of an ephemeral model are not known.
        return tokens.skip("recursive")
                ? "with" + ctes + " " + selectFrom(sql)
                : sql.substring(0, afterWith) + ctes + "," + sql.substring(afterWith);
    }

    /** A query that can stand in parentheses. */
    static String withoutSemicolon(String sql) {
        List<String> statements = Sql.statements(sql);
        return statements.size() == 1 ? statements.getFirst() : sql;
    }

    /** Inside a query, Athena takes a WITH in parentheses only after FROM. */
    private static String nestable(String sql) {
        SqlTokens tokens = SqlTokens.of(sql);
        boolean parenthesized = false;
        while (tokens.skip("(")) {
            parenthesized = true;
        }
        return parenthesized && tokens.skip("with") ? selectFrom(sql) : sql;
    }

    private static String selectFrom(String sql) {
        return "select * from " + Sql.subquery(withoutSemicolon(sql).strip());
    }
}
