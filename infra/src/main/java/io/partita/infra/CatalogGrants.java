package io.partita.infra;

import static com.google.common.collect.Streams.concat;
import static io.partita.infra.Grant.allow;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rights in Glue for each thing that can be done in some databases. Each batch action comes with its single form,
 * which Glue may check too and Athena may use.
 *
 * @param patterns the only names whose star is a wildcard
 */
record CatalogGrants(Names names, List<String> keys, List<String> patterns) {
    Stream<Grant> read(Collection<String> databases) {
        return concat(
                // Athena's manual asks for all three actions on the key of an encrypted catalog, even to read it.
                allow(keys.stream(), "kms:Decrypt", "kms:Encrypt", "kms:GenerateDataKey"),
                onTables(
                        databases,
                        "glue:GetDatabase",
                        "glue:GetTable",
                        "glue:GetTables",
                        "glue:GetPartition",
                        "glue:GetPartitions",
                        "glue:BatchGetPartition"));
    }

    Stream<Grant> add(Collection<String> databases) {
        return onTables(
                databases,
                "glue:CreateTable",
                "glue:UpdateTable",
                "glue:CreatePartition",
                "glue:BatchCreatePartition",
                "glue:UpdatePartition",
                "glue:BatchUpdatePartition");
    }

    Stream<Grant> write(Collection<String> databases) {
        return concat(add(databases), dropTables(databases), dropPartitions(databases));
    }

    Stream<Grant> dropPartitions(Collection<String> databases) {
        return onTables(databases, "glue:DeletePartition", "glue:BatchDeletePartition");
    }

    Stream<Grant> dropTables(Collection<String> databases) {
        return onTables(databases, "glue:DeleteTable", "glue:BatchDeleteTable");
    }

    /** Glue checks the removal of a database against all that it could hold. */
    Stream<Grant> dropDatabases(Collection<String> databases) {
        return concat(
                onTables(databases, "glue:DeleteDatabase"),
                allow(arns(databases, "userDefinedFunction/%s/*"), "glue:DeleteDatabase"));
    }

    /** Glue checks an action on a table against the catalog and the database too. */
    Stream<Grant> onTables(Collection<String> databases, String... actions) {
        return concat(onDatabases(databases, actions), allow(arns(databases, "table/%s/*"), actions));
    }

    Stream<Grant> onDatabases(Collection<String> databases, String... actions) {
        return allow(concat(Stream.of(names.arn("glue", "catalog")), arns(databases, "database/%s")), actions);
    }

    private Stream<String> arns(Collection<String> databases, String form) {
        return databases.stream()
                .map(name -> names.arn("glue", form.formatted(patterns.contains(name) ? name : Names.literal(name))));
    }
}
