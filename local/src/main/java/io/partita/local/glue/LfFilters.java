package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The operations on data filters. A row filter's text is stored, and not parsed. */
record LfFilters(StoredCatalog catalog) {
    private static final int MAX_CONDITION = 2048;

    /** The key of a filter that exists. Those of its grants start with it. */
    String existing(LfRequest filter) {
        String key = key(filter);
        if (!catalog.protections().contains(key)) {
            throw GlueErrors.notFound("Filter " + filter.name("Name"));
        }
        return key;
    }

    void create(LfRequest filter) {
        String checked = checked(filter);
        if (catalog.protections().contains(key(filter))) {
            throw GlueErrors.alreadyExists("Filter " + filter.name("Name"));
        }
        catalog.protections().put(key(filter), checked);
    }

    void update(LfRequest filter) {
        String checked = checked(filter);
        catalog.protections().put(existing(filter), checked);
    }

    void delete(LfRequest filter) {
        catalog.protections().removeAll(existing(filter));
    }

    JsonNode list(LfRequest request) {
        String prefix = prefix(request.member("Table").table("Name"));
        return request.page(
                "DataCellsFilters",
                catalog.protections()
                        .scan(prefix)
                        .filter(entry -> entry.getKey().indexOf(TableKey.SEPARATOR, prefix.length())
                                == entry.getKey().length() - 1)
                        .map(entry -> ApiMembers.parse(entry.getValue()))
                        .toList());
    }

    private String checked(LfRequest filter) {
        filter.name("TableCatalogId");
        LfRequest rows = filter.member("RowFilter");
        if (rows.has("FilterExpression") == rows.has("AllRowsWildcard")) {
            throw GlueErrors.invalidInput("A row filter has either an expression or the wildcard for all rows.");
        }
        if (rows.has("FilterExpression")) {
            rows.text("FilterExpression", 0, MAX_CONDITION);
        }
        List<String> columns = filter.columns("ColumnNames");
        if (columns.isEmpty() != filter.has("ColumnWildcard")) {
            throw GlueErrors.invalidInput("A data cells filter has either a column wildcard or column names.");
        }
        List<String> named =
                columns.isEmpty() ? filter.member("ColumnWildcard").columns("ExcludedColumnNames") : columns;
        List<String> present = catalog.columns(filter.table("TableName"));
        for (String column : named) {
            if (!present.contains(column.replaceFirst("^\"([^\"]*)\"\\..*", "$1"))) {
                throw GlueErrors.invalidInput("The table has no column " + column + ".");
            }
        }
        return filter.body()
                .<ObjectNode>deepCopy()
                .putPOJO("ColumnNames", columns)
                .toString();
    }

    private static String key(LfRequest filter) {
        filter.requireOwnCatalog("TableCatalogId");
        return prefix(filter.table("TableName")) + filter.name("Name") + TableKey.SEPARATOR;
    }

    private static String prefix(TableKey table) {
        return table.prefix() + "filter" + TableKey.SEPARATOR;
    }
}
