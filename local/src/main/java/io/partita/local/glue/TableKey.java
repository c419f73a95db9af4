package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;

/** A table's name. All that belongs to the table is stored under its {@link #prefix()}. */
record TableKey(String database, String table) {
    /** No name can contain this. */
    static final char SEPARATOR = '\0';

    static TableKey of(JsonNode request) {
        return of(request, "TableName");
    }

    static TableKey of(JsonNode request, String tableMember) {
        return new TableKey(ApiMembers.name(request, "DatabaseName"), ApiMembers.name(request, tableMember));
    }

    String prefix() {
        return database + SEPARATOR + table + SEPARATOR;
    }
}
