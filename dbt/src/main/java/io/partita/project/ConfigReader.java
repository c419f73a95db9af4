package io.partita.project;

import io.partita.base.Column;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a node's config into a {@link NodeConfig}, or throws the reason why the node cannot be built. */
record ConfigReader(Declaration node, Settings config, UnaryOperator<String> describer, Consumer<String> warnings) {
    private static final BigDecimal MAX_RETAIN_HOURS = BigDecimal.valueOf(1_000_000);

    private static final List<String> SET_BY_LOADS = List.of(
            "schema",
            "alias",
            "materialized",
            "incremental_strategy",
            "on_schema_change",
            "partitioned_by",
            "bucketed_by");

    /** The settings that a model may choose, and that are fixed for a snapshot. */
    private record Writing(
            Materialization materialized,
            Strategy strategy,
            OnSchemaChange onSchemaChange,
            @Nullable Boolean fullRefresh,
            List<Column> contract) {}

    NodeConfig read(Target target) {
        return switch (node.type()) {
            case SNAPSHOT -> snapshot(target);
            case TEST -> {
                TestSettings.of(config);
                yield NodeConfig.defaults(Materialization.VIEW);
            }
            case SOURCE, OPERATION -> NodeConfig.defaults(Materialization.VIEW);
            case MODEL, SEED -> relation(target);
            case LOAD -> {
                SET_BY_LOADS.stream()
                        .filter(config::has)
                        .forEach(key -> warnings.accept(config.place() + ": the config '" + key
                                + "' has no effect: a load's 'out' decides that"));
                yield relation(target);
            }
        };
    }

    private NodeConfig relation(Target target) {
        if (node.isPython()) {
            throw config.error("'" + node.name()
                    + "' is a Python model, which is not supported. Build it with dbt, and --exclude it");
        }
        Materialization materialized = materialization();
        if (materialized == Materialization.EPHEMERAL) {
            return NodeConfig.defaults(materialized);
        }
        refuseUnsupported(target, "database");
        boolean iceberg = materialized != Materialization.VIEW && isIceberg();
        Storage storage = iceberg
                ? IcebergReader.storage(config, warnings)
                : materialized == Materialization.VIEW ? Storage.DEFAULT : StorageReader.ofHive(config);
        List<PartitionTerm> terms = iceberg ? IcebergReader.partitioning(config) : List.of();
        Strategy strategy = strategy(
                materialized,
                iceberg,
                !terms.isEmpty() || !storage.partitionedBy().isEmpty());
        MergeConfig merge = iceberg && StrategyReader.merges(config, strategy) ? IcebergReader.merge(config) : null;
        OnSchemaChange onSchemaChange =
                config.choice("on_schema_change", OnSchemaChange.class).orElse(OnSchemaChange.IGNORE);
        return table(
                target,
                new Writing(materialized, strategy, onSchemaChange, fullRefresh(), contract()),
                storage,
                iceberg ? new IcebergConfig(terms, merge, IcebergReader.renamedColumns(config), null) : null);
    }

    /** A snapshot is an incremental merge that ignores {@code --full-refresh}. */
    private NodeConfig snapshot(Target target) {
        if (!config.text("materialized").orElse("snapshot").equals("snapshot")) {
            throw config.invalid("materialized", "'snapshot', or left out, for a snapshot");
        }
        refuseUnsupported(target, config.has("target_database") ? "target_database" : "database");
        if (!isIceberg()) {
            throw config.error("the snapshot '" + node.name() + "' would be a Hive table, which cannot update a row."
                    + " Set table_type='iceberg', or run it with dbt and --exclude it");
        }
        SnapshotConfig snapshot = SnapshotReader.read(config, warnings);
        return table(
                target,
                new Writing(
                        Materialization.INCREMENTAL,
                        Strategy.MERGE,
                        OnSchemaChange.APPEND_NEW_COLUMNS,
                        false,
                        List.of()),
                IcebergReader.storage(config, warnings),
                new IcebergConfig(
                        IcebergReader.partitioning(config), SnapshotReader.merge(snapshot), Map.of(), snapshot));
    }

    private NodeConfig table(Target target, Writing writing, Storage storage, @Nullable IcebergConfig iceberg) {
        return new NodeConfig(
                writing.materialized(),
                writing.strategy(),
                writing.onSchemaChange(),
                writing.fullRefresh(),
                storage,
                StorageReader.placement(config, target),
                config.flag("force_batch").orElse(false),
                config.wholeNumber("partitions_limit", 1, NodeConfig.MAX_PARTITIONS)
                        .orElse(NodeConfig.MAX_PARTITIONS),
                retention(),
                docs(iceberg != null, iceberg != null && writing.onSchemaChange() == OnSchemaChange.SYNC_ALL_COLUMNS),
                writing.contract(),
                node.type() == ResourceType.SEED ? SeedConfigReader.read(config, iceberg != null) : SeedConfig.DEFAULT,
                iceberg,
                Stream.concat(constraints(writing).stream(), keyConstraint(writing, storage, iceberg).stream())
                        .toList());
    }

    /** A load sees only today's files, so rebuilding its table from them must be asked for in its own config. */
    private @Nullable Boolean fullRefresh() {
        return config.flag("full_refresh")
                .or(() -> node.type() == ResourceType.LOAD ? Optional.of(false) : Optional.empty())
                .orElse(null);
    }

    private Materialization materialization() {
        if (node.type() == ResourceType.LOAD) {
            return Materialization.TABLE;
        }
        String name = config.text("materialized").orElse(node.type() == ResourceType.SEED ? "seed" : "view");
        if (node.type() == ResourceType.SEED && name.equals("seed")) {
            return Materialization.TABLE;
        }
        List<String> known = List.of("view", "table", "incremental", "ephemeral");
        if (node.type() == ResourceType.SEED || !known.contains(name)) {
            throw config.error("the materialization '" + name + "' is not supported. A model may be one of " + known
                    + "." + Suggestion.among(known, name));
        }
        return Materialization.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private void refuseUnsupported(Target target, String catalogKey) {
        ConfigKeys.refuseUnsupported(config);
        String catalog = config.text(catalogKey).orElse(target.database());
        if (!catalog.equalsIgnoreCase(Target.GLUE_CATALOG)) {
            throw config.error("'" + catalogKey + "' names the catalog '" + catalog + "', but Partita writes only to "
                    + Target.GLUE_CATALOG + ". To choose a Glue database, set 'schema'");
        }
    }

    private boolean isIceberg() {
        String tableType = config.text("table_type").orElse("hive").toLowerCase(Locale.ROOT);
        if (!Set.of("hive", "iceberg").contains(tableType)) {
            throw config.invalid("table_type", "hive or iceberg");
        }
        if (tableType.equals("iceberg") && node.type() == ResourceType.LOAD) {
            warnings.accept(config.place() + ": the config 'table_type' has no effect: a load writes a Hive table");
            return false;
        }
        return tableType.equals("iceberg");
    }

    private Strategy strategy(Materialization materialized, boolean iceberg, boolean partitioned) {
        if (materialized != Materialization.INCREMENTAL) {
            return StrategyReader.byDefault(partitioned);
        }
        return iceberg
                ? StrategyReader.ofIceberg(config, partitioned, warnings)
                : StrategyReader.ofHive(config, partitioned, warnings);
    }

    private Duration retention() {
        Settings meta = config.section("meta");
        return meta.number("retain_hours")
                .map(hours -> {
                    if (hours.signum() < 0 || hours.compareTo(MAX_RETAIN_HOURS) > 0) {
                        throw meta.invalid("retain_hours", "a number of hours from 0 to " + MAX_RETAIN_HOURS);
                    }
                    return Duration.ofMillis(
                            Math.round(hours.doubleValue() * Duration.ofHours(1).toMillis()));
                })
                .orElse(NodeConfig.DEFAULT_RETENTION);
    }

    /** An Iceberg table keeps its comments from run to run, so a column without a description has its comment removed. */
    private Docs docs(boolean iceberg, boolean columnsByDefault) {
        Settings persist = config.section("persist_docs");
        Map<String, String> comments = new LinkedHashMap<>();
        if (persist.flag("columns").orElse(columnsByDefault)) {
            for (Settings column : node.columns()) {
                description(column)
                        .or(() -> iceberg ? Optional.of("") : Optional.empty())
                        .ifPresent(text -> comments.put(StorageReader.columnName(column.requiredText("name")), text));
            }
        }
        return new Docs(
                persist.flag("relation").orElse(false)
                        ? description(node.properties()).orElse(null)
                        : null,
                comments);
    }

    private Optional<String> description(Settings described) {
        return described.text("description").map(describer).map(String::strip).filter(text -> !text.isEmpty());
    }

    private Optional<Constraint> keyConstraint(Writing writing, Storage storage, @Nullable IcebergConfig iceberg) {
        if (writing.materialized() != Materialization.INCREMENTAL || (iceberg != null && iceberg.merge() != null)) {
            return Optional.empty();
        }
        return StrategyReader.keyOfOverwrite(
                config,
                writing.strategy(),
                iceberg == null
                        ? storage.partitionedBy()
                        : iceberg.partitioning().stream()
                                .map(PartitionTerm::column)
                                .toList());
    }

    private List<Constraint> constraints(Writing writing) {
        ConstraintReader reader = new ConstraintReader(node, warnings);
        if (!writing.contract().isEmpty()) {
            return reader.read();
        }
        if (node.type() == ResourceType.MODEL) {
            reader.warnOfMissingContract();
        }
        return List.of();
    }

    private List<Column> contract() {
        if (!config.section("contract").flag("enforced").orElse(false)) {
            return List.of();
        }
        if (node.columns().isEmpty()) {
            throw config.error(
                    "its contract is enforced, but no YAML entry lists its columns. Add them, each with a data_type");
        }
        return node.columns().stream()
                .map(column -> {
                    String name = column.requiredText("name");
                    String type = column.text("data_type")
                            .orElseThrow(() -> column.error("the contract of '" + node.name()
                                    + "' is enforced, so the column '" + name + "' needs a data_type"));
                    return new Column(StorageReader.columnName(name), GlueSpelling.of(type));
                })
                .toList();
    }
}
