package io.partita.base;

import java.util.Locale;

/** A table or view in the Glue catalog, which stores names in lower case. */
public record TableName(String database, String table) {
    /** Begins the database of a table that {@link #isInBigQuery}. */
    public static final String BIGQUERY = "bigquery:";

    public TableName {
        database = database.toLowerCase(Locale.ROOT);
        table = table.toLowerCase(Locale.ROOT);
    }

    /** Whether SQL names this table: with or without quotes, catalog and database, but not in a comment or a text. */
    public boolean isNamedIn(String sql) {
        return new TableMentions(this, sql).any();
    }

    /** False if it stands for a load's table somewhere else, which must never be looked for in Glue. */
    public boolean isInGlue() {
        return !isInBigQuery();
    }

    public boolean isInBigQuery() {
        return database.startsWith(BIGQUERY);
    }

    /** The name as queries spell it. */
    public String quoted() {
        return Sql.identifier(database) + "." + Sql.identifier(table);
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
