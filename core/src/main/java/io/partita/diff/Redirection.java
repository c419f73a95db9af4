package io.partita.diff;

import com.google.common.collect.ImmutableList;
import io.partita.base.Sql;
import io.partita.base.SqlTokens;
import io.partita.base.SqlTokens.Token;
import io.partita.base.TableName;
import io.partita.project.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a statement read other tables in place of some that it names with their database. */
final class Redirection {
    /** These have Hive's grammar, and read no rows. */
    private static final Set<String> LEFT_ALONE = Set.of("show", "describe", "desc");

    private static final String PARTITIONS = "$partitions";

    private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "table", ",", "(");

    /** The words that may follow a table, other than its alias. */
    private static final Set<String> AFTER_A_TABLE = Set.of(
            "where",
            "group",
            "having",
            "window",
            "order",
            "offset",
            "limit",
            "fetch",
            "union",
            "intersect",
            "except",
            "join",
            "inner",
            "left",
            "right",
            "full",
            "cross",
            "natural",
            "on",
            "using",
            "tablesample",
            "match_recognize",
            "with");

    private final List<Token> tokens;
    private final Map<TableName, TableName> standIns;

    private Redirection(String sql, Map<TableName, TableName> standIns) {
        this.tokens = ImmutableList.copyOf(SqlTokens.of(sql));
        this.standIns = standIns;
    }

    static String of(String sql, Map<TableName, TableName> standIns) {
        return standIns.isEmpty() ? sql : new Redirection(sql, standIns).applyTo(sql);
    }

    private String applyTo(String sql) {
        if (isAny(0, LEFT_ALONE)) {
            return sql;
        }
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < tokens.size(); at++) {
            int database =
                    tokens.get(at).value().equalsIgnoreCase(Target.GLUE_CATALOG) && isQualified(at + 2) ? at + 2 : at;
            if (!is(at - 1, ".") && isQualified(database) && replacement(at, database) instanceof String name) {
                result.append(sql, copied, tokens.get(at).start()).append(name);
                copied = tokens.get(database + 2).end();
            }
        }
        return result.append(sql, copied, sql.length()).toString();
    }

    /** The stand-in is given the table's own name, by which the query may qualify its columns. */
    private @Nullable String replacement(int start, int database) {
        TableName named = new TableName(
                tokens.get(database).value(), tokens.get(database + 2).value());
        TableName standIn = standInFor(named);
        int next = database + 3;
        // An earlier version of a table is the live one's.
        if (standIn == null || is(next, "for")) {
            return null;
        }
        if (is(next, ".")) {
            return Sql.identifier(named.table());
        }
        if (!isAny(start - 1, BEFORE_A_TABLE)) {
            return null;
        }
        boolean needsNoAlias = is(start - 1, "table") || (isName(next) && !isAny(next, AFTER_A_TABLE));
        return standIn.quoted() + (needsNoAlias ? "" : " AS " + Sql.identifier(named.table()));
    }

    /** Of the metadata tables, the others tell of files and versions, which a staged table does not foresee. */
    private @Nullable TableName standInFor(TableName named) {
        if (!named.table().endsWith(PARTITIONS)) {
            return standIns.get(named);
        }
        String table = named.table().substring(0, named.table().length() - PARTITIONS.length());
        return standIns.get(new TableName(named.database(), table)) instanceof TableName staged
                ? new TableName(staged.database(), staged.table() + PARTITIONS)
                : null;
    }

    private boolean isQualified(int at) {
        return isName(at) && is(at + 1, ".") && isName(at + 2);
    }

    private boolean isName(int at) {
        return at < tokens.size() && tokens.get(at).isName();
    }

    private boolean isAny(int at, Set<String> spellings) {
        return spellings.stream().anyMatch(spelling -> is(at, spelling));
    }

    private boolean is(int at, String spelling) {
        return at >= 0 && at < tokens.size() && tokens.get(at).is(spelling);
    }
}
