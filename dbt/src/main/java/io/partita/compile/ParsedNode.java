package io.partita.compile;

import io.partita.project.Declaration;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.template.Template;
import io.partita.template.value.Limits;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node or source whose template has been rendered once, to learn its config and what it reads.
 *
 * @param called what its template passed to {@code config()}, each key as it was last given
 * @param references in order of first use; a generic test's subject comes first
 * @param inputs the vars and environment variables that it read, as text
 * @param readsRun whether it looked at the run, such as at its start time, so that its config may differ by run
 * @param refusal why it cannot be run, if reading it showed that already
 */
record ParsedNode(
        Declaration declaration,
        Template template,
        Settings config,
        Settings called,
        RelationValue relation,
        List<Reference> references,
        Set<String> inputs,
        boolean readsRun,
        @Nullable String refusal) {

    String id() {
        return declaration.id();
    }

    ResourceType type() {
        return declaration.type();
    }

    boolean isEnabled() {
        return config.flag("enabled").orElse(true);
    }

    boolean isEphemeral() {
        return type() == ResourceType.MODEL && "ephemeral".equals(config.get("materialized"));
    }

    boolean isIncrementalModel() {
        return type() == ResourceType.MODEL && "incremental".equals(config.get("materialized"));
    }

    boolean isFullRefreshIn(RunContext run) {
        return config.flag("full_refresh").orElse(run.fullRefresh());
    }

    /** Whether the run adds to a table that is already there. */
    boolean isIncrementalIn(RunContext run) {
        Limits.spend(Phase.STEPS_PER_CALL);
        return "incremental".equals(config.get("materialized"))
                && !isFullRefreshIn(run)
                && run.warehouse()
                        .describe(relation.tableName())
                        .filter(found -> !found.view())
                        .isPresent();
    }

    List<String> tags() {
        return config.texts("tags");
    }

    ParsedNode refused(String reason) {
        return new ParsedNode(declaration, template, config, called, relation, references, inputs, readsRun, reason);
    }

    ParsedNode with(Settings other) {
        return new ParsedNode(declaration, template, other, called, relation, references, inputs, readsRun, refusal);
    }
}
