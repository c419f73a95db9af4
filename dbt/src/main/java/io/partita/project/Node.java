package io.partita.project;

import io.partita.api.Command;
import io.partita.base.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a run can build or check.
 *
 * @param id dbt's unique id, such as {@code model.shop.orders}
 * @param file the path of the file that defines it, relative to the project
 * @param table that of its stored failures, for a data test; that of its model, for a unit test
 * @param dependsOn the ids of the nodes that it reads, looking through ephemeral models and leaving out sources
 * @param checksum a digest of all that decides the node's rows
 * @param refusal why the node cannot be run, which stops only it and its descendants; null when it can
 */
public record Node(
        String id,
        Kind kind,
        String name,
        String file,
        TableName table,
        NodeConfig config,
        List<String> dependsOn,
        String checksum,
        List<String> warnings,
        @Nullable String refusal) {
    public enum Kind {
        MODEL(Command.RUN),
        SEED(Command.SEED),
        LOAD(Command.RUN),
        TEST(Command.TEST),
        UNIT_TEST(Command.TEST),
        OPERATION(Command.RUN_OPERATION),
        /** A node only while its freshness is checked. */
        SOURCE(Command.FRESHNESS),
        SNAPSHOT(Command.SNAPSHOT);

        /** The narrowest command that runs such a node. It also says whether the node has a table. */
        private final Command command;

        Kind(Command command) {
            this.command = command;
        }

        public boolean isTest() {
            return command == Command.TEST;
        }

        public boolean hasTable() {
            return command.builds();
        }
    }

    public Node {
        dependsOn = List.copyOf(dependsOn);
        warnings = List.copyOf(warnings);
    }

    /** Whether a command has anything to do for it. */
    public boolean isFor(Command command) {
        boolean isBuilt = kind.hasTable() && config.materialized() != Materialization.EPHEMERAL;
        return switch (command) {
            case BUILD -> isBuilt || kind.isTest();
            case RUN, SEED, SNAPSHOT -> isBuilt && command == kind.command;
            case TEST -> kind.isTest();
            case CLONE, ROLLBACK, HISTORY, PLAN -> isBuilt;
            case MAINTAIN -> isBuilt && config.iceberg() != null;
            case RUN_OPERATION, FRESHNESS, RETRY -> true;
        };
    }

    public boolean isSnapshot() {
        return kind == Kind.SNAPSHOT;
    }

    public boolean isMicrobatch() {
        return config.materialized() == Materialization.INCREMENTAL && config.strategy() == Strategy.MICROBATCH;
    }

    public Node with(NodeConfig other) {
        return new Node(id, kind, name, file, table, other, dependsOn, checksum, warnings, refusal);
    }
}
