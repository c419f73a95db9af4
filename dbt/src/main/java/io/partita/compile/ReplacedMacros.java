package io.partita.compile;

import static java.util.function.Predicate.not;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.partita.project.Configs;
import io.partita.project.ResourceType;
import io.partita.template.value.Values;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Knows which of dbt's and dbt-athena's macros write SQL that Partita writes itself. A project's own version of one
 * cannot take effect, so the nodes that dbt would have built with it are stopped.
 */
record ReplacedMacros(ProjectScope scope) {
    /** @param macros their names; one with a star is dispatched, so that its {@code athena__} version counts too */
    private record Use(Predicate<ParsedNode> when, String macros) {}

    private static final Set<ResourceType> BUILT = Set.of(
            ResourceType.MODEL, ResourceType.SNAPSHOT, ResourceType.SEED, ResourceType.TEST, ResourceType.UNIT_TEST);

    private static final List<Use> USES = List.of(
            new Use(is("view", "table", "incremental", "snapshot", "seed"), "statement"),
            new Use(is("view"), "create_or_replace_view create_view_as* handle_existing_table*"),
            new Use(
                    is("table", "incremental", "snapshot"),
                    "create_table_as athena__create_table_as resolve_table_type"),
            new Use(
                    is("table", "incremental", "snapshot", "seed"),
                    "drop_relation* drop_relation_glue drop_relation_sql"),
            new Use(
                    is("table", "incremental"),
                    "safe_create_table_as create_table_as_with_partitions get_partition_batches process_bucket_column"),
            new Use(is("table", "incremental").and(ReplacedMacros::isIceberg), "rename_relation* make_temp_relation"),
            new Use(is("table", "incremental", "seed").and(not(ReplacedMacros::isIceberg)), "set_table_classification"),
            new Use(is("incremental", "seed"), "should_full_refresh"),
            new Use(
                    is("incremental"),
                    "make_temp_relation validate_get_incremental_strategy incremental_validate_on_schema_change"),
            new Use(is("incremental").and(not(strategy("merge"))), "incremental_insert batch_incremental_insert"),
            new Use(
                    is("incremental").and(not(ReplacedMacros::isIceberg)).and(not(strategy("append"))),
                    "delete_overlapping_partitions"),
            new Use(
                    is("incremental").and(ReplacedMacros::isIceberg).and(not(strategy("append"))),
                    "iceberg_merge batch_iceberg_merge get_merge_update_columns get_update_statement"),
            new Use(
                    is("incremental").and(ReplacedMacros::followsColumns),
                    "process_schema_changes* check_for_schema_changes* diff_columns diff_column_data_types* sync_column_schemas"
                            + " alter_column_type* alter_relation_add_columns alter_relation_drop_columns ddl_data_type"
                            + " alter_relation_replace_columns alter_relation_rename_column remove_partitions_from_columns"),
            new Use(
                    is("snapshot"),
                    "strategy_dispatch build_snapshot_table* build_snapshot_staging_table snapshot_staging_table*"
                            + " iceberg_snapshot_merge_sql get_snapshot_table_column_names get_dbt_valid_to_current"
                            + " unique_key_fields unique_key_join_on unique_key_is_null unique_key_is_not_null equals*"
                            + " make_temp_relation get_or_create_relation* alter_relation_add_columns ddl_data_type"),
            new Use(
                    is("seed"),
                    "create_csv_table* reset_csv_table* load_csv_rows* get_csv_sql* create_csv_table_insert get_batch_size*"
                            + " create_csv_table_upload get_binding_char* get_seed_column_quoted_csv try_cast_timestamp ddl_data_type"),
            new Use(resource -> sets(resource, Configs.PRE_HOOK) || sets(resource, Configs.POST_HOOK), "run_hooks"),
            new Use(resource -> sets(resource, "persist_docs"), "persist_docs* validate_doc_columns"),
            new Use(
                    resource -> resource.config()
                            .section("contract")
                            .flag("enforced")
                            .orElse(false),
                    "get_assert_columns_equivalent* assert_columns_equivalent get_empty_schema_sql* format_columns"
                            + " format_column* get_column_schema_from_query dml_data_type"),
            new Use(
                    is("test").and(resource -> sets(resource, "store_failures") || sets(resource, "store_failures_as")),
                    "get_create_sql* get_create_table_as_sql* create_table_as athena__create_table_as"),
            new Use(
                    resource -> resource.type() == ResourceType.UNIT_TEST,
                    "materialization_unit_athena materialization_unit_default get_unit_test_sql* get_fixture_sql get_expected_sql"
                            + " format_row validate_fixture_rows*"));

    private static final String CLONING =
            "materialization_clone_athena materialization_clone_default can_clone_table* create_or_replace_clone*";

    /** Stops a node that is about to be built the built-in way. */
    void requireNone(ParsedNode resource) {
        if (resource.isEphemeral() || !BUILT.contains(resource.type())) {
            return;
        }
        for (Use use : USES) {
            if (use.when.test(resource)) {
                require(resource, use.macros);
            }
        }
    }

    void requireNoneToClone(ParsedNode resource) {
        require(resource, CLONING);
    }

    private void require(ParsedNode resource, String macros) {
        for (String name : Splitter.on(' ').split(macros)) {
            Macros.Macro own = scope.macros()
                    .replacement(
                            name.replace("*", ""),
                            name.endsWith("*"),
                            resource.declaration().owner().name())
                    .orElse(null);
            if (own != null) {
                throw resource.config()
                        .error(("dbt would build '%s' with the %s %s (%s:%d), but Partita writes that SQL"
                                        + " itself. Remove the macro, or build this node with %sdbt")
                                .formatted(
                                        resource.declaration().name(),
                                        Ascii.toLowerCase(
                                                own.definition().kind().name()),
                                        own.definition().name(),
                                        own.definition().file(),
                                        own.definition().line(),
                                        resource.type() == ResourceType.MODEL && !macros.equals(CLONING)
                                                ? "a custom materialization or with "
                                                : ""));
            }
        }
    }

    private static Predicate<ParsedNode> is(String... materializations) {
        return resource -> List.of(materializations).contains(Materializations.nameOf(resource));
    }

    private static Predicate<ParsedNode> strategy(String name) {
        return resource -> name.equals(resource.config().get("incremental_strategy"));
    }

    private static boolean isIceberg(ParsedNode resource) {
        return "iceberg".equalsIgnoreCase(resource.config().text("table_type").orElse(""));
    }

    private static boolean followsColumns(ParsedNode resource) {
        return !resource.config().text("on_schema_change").orElse("ignore").equals("ignore");
    }

    private static boolean sets(ParsedNode resource, String key) {
        return Values.truthy(resource.config().get(key));
    }
}
