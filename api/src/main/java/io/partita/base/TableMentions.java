package io.partita.base;

import io.partita.base.SqlTokens.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Looks for one table in a query, however its name is spelt. Comments and texts do not count. */
final class TableMentions {
    private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "table");
    private static final Set<String> AFTER_THE_TABLES =
            Set.of("select", "where", "group", "having", "window", "order", "limit", "values");

    private final TableName table;
    private final SqlTokens tokens;

    /** For each depth of parentheses, whether a comma there comes before a table. */
    private final BitSet inFrom = new BitSet();

    /** For each depth of parentheses, whether a comma there comes before the name of a common table expression. */
    private final BitSet inWith = new BitSet();

    private int depth;

    /** The depth of the WITH that gives the table's bare name another meaning, or -1. */
    private int redefinedAt = -1;

    /** Whether that meaning holds yet: inside its own definition, the name still means the table. */
    private boolean hidden;

    TableMentions(TableName table, String sql) {
        this.table = table;
        this.tokens = SqlTokens.of(sql);
    }

    boolean any() {
        boolean tableDue = false;
        while (tokens.hasNext()) {
            Token token = tokens.next();
            if (token.isName() && isTheTable(dottedName(token), tableDue && !hidden)) {
                return true;
            }
            tableDue = follow(token, tableDue);
        }
        return false;
    }

    private List<String> dottedName(Token first) {
        List<String> parts = new ArrayList<>(List.of(first.value()));
        while (tokens.skip(".") && tokens.hasNext() && tokens.peek().isName()) {
            parts.add(tokens.next().value());
        }
        return parts;
    }

    /** A metadata table, such as {@code "t$partitions"}, counts as its table. */
    private boolean isTheTable(List<String> parts, boolean mayBeBare) {
        String last = parts.getLast();
        return (last.equals(table.table()) || last.startsWith(table.table() + "$"))
                && (parts.size() == 1 ? mayBeBare : parts.get(parts.size() - 2).equals(table.database()));
    }

    /** Keeps track of the clause, and says whether a table may come next. */
    private boolean follow(Token token, boolean tableDue) {
        if (token.is("(")) {
            depth++;
            inFrom.clear(depth);
            inWith.clear(depth);
            return tableDue;
        }
        if (token.is(")")) {
            depth = Math.max(0, depth - 1);
            if (depth < redefinedAt) {
                redefinedAt = -1;
                hidden = false;
            }
        } else if (token.is("with") || (token.is(",") && inWith.get(depth))) {
            followDefinition();
        } else if (token.kind() == SqlTokens.Kind.WORD && AFTER_THE_TABLES.contains(token.value())) {
            hidden |= depth == redefinedAt;
            inFrom.clear(depth);
            inWith.clear(depth);
        } else if (token.kind() == SqlTokens.Kind.WORD && BEFORE_A_TABLE.contains(token.value())) {
            inFrom.set(depth);
            return true;
        }
        return token.is(",") && inFrom.get(depth) && !inWith.get(depth);
    }

    private void followDefinition() {
        if (tokens.skip("ordinality") || tokens.skip("time")) {
            return;
        }
        inWith.set(depth);
        hidden |= depth == redefinedAt;
        boolean recursive = tokens.skip("recursive");
        if (redefinedAt < 0 && tokens.hasNext() && tokens.peek().value().equals(table.table())) {
            redefinedAt = depth;
            hidden = recursive;
        }
    }
}
