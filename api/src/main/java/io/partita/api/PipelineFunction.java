package io.partita.api;

import static io.partita.api.Access.CANCEL_QUERIES;
import static io.partita.api.Access.COPY_DATA;
import static io.partita.api.Access.CREATE_DATABASES;
import static io.partita.api.Access.CREATE_STAGING_TABLES;
import static io.partita.api.Access.DELETE_DATA;
import static io.partita.api.Access.DELETE_JOURNAL_FILES;
import static io.partita.api.Access.DESCRIBE_EXECUTIONS;
import static io.partita.api.Access.DROP_STAGING_TABLES;
import static io.partita.api.Access.FENCE_STEPS;
import static io.partita.api.Access.FORGET_SCHEDULES;
import static io.partita.api.Access.LIST_DATA;
import static io.partita.api.Access.LIST_DATABASES;
import static io.partita.api.Access.MAINTENANCE_QUERIES;
import static io.partita.api.Access.MARK_SCHEDULES;
import static io.partita.api.Access.PROTECT_TABLES;
import static io.partita.api.Access.READ_CATALOG;
import static io.partita.api.Access.READ_GOOGLE_SECRET;
import static io.partita.api.Access.READ_HISTORIES;
import static io.partita.api.Access.READ_INPUTS;
import static io.partita.api.Access.READ_JOURNALS;
import static io.partita.api.Access.READ_PROJECT;
import static io.partita.api.Access.READ_PROTECTION;
import static io.partita.api.Access.READ_QUERIES;
import static io.partita.api.Access.READ_SCRATCH;
import static io.partita.api.Access.READ_TABLES;
import static io.partita.api.Access.SELECT_QUERIES;
import static io.partita.api.Access.STAGE_QUERIES;
import static io.partita.api.Access.START_MODEL;
import static io.partita.api.Access.STATE;
import static io.partita.api.Access.USER_QUERIES;
import static io.partita.api.Access.WAKE_LANES;
import static io.partita.api.Access.WRITE_CATALOG;
import static io.partita.api.Access.WRITE_STAGING_CATALOG;

import com.google.common.base.CaseFormat;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * The Lambdas. CDK and the local stack both deploy from this list, so they cannot disagree.
 */
public enum PipelineFunction {
    PLAN_RUN(READ_PROJECT, DESCRIBE_EXECUTIONS, READ_TABLES, STATE, MARK_SCHEDULES, READ_CATALOG, CREATE_DATABASES),
    NEXT_MODELS(READ_PROJECT, READ_CATALOG, READ_TABLES, STATE, DESCRIBE_EXECUTIONS, WAKE_LANES),
    REPORT_RUN(STATE, READ_HISTORIES, READ_CATALOG),
    RENDER_MODEL(
            READ_PROJECT,
            READ_INPUTS,
            STATE,
            DELETE_JOURNAL_FILES,
            READ_CATALOG,
            CREATE_DATABASES,
            LIST_DATA,
            USER_QUERIES,
            READ_QUERIES,
            DESCRIBE_EXECUTIONS),
    READ_SEED(READ_PROJECT, STATE, CREATE_STAGING_TABLES, COPY_DATA),
    READ_FILE(READ_PROJECT, READ_INPUTS, STATE, COPY_DATA),
    GATHER_FILES(STATE, READ_CATALOG, CREATE_STAGING_TABLES),
    /** The only one that can reach Google. */
    WRITE_BIGQUERY(STATE, READ_SCRATCH, READ_GOOGLE_SECRET),
    CTAS_TMP(STATE, STAGE_QUERIES, READ_QUERIES, READ_CATALOG),
    DETECT_TOO_MANY_PARTITIONS(STATE, SELECT_QUERIES, READ_QUERIES),
    PREPARE_SHADOW(STATE, STAGE_QUERIES, READ_QUERIES, READ_CATALOG, WRITE_STAGING_CATALOG),
    SPILL(STATE, STAGE_QUERIES, READ_QUERIES),
    PLAN_BATCHES(STATE, STAGE_QUERIES, READ_QUERIES, READ_CATALOG),
    INSERT_BATCH(STATE, WAKE_LANES, STAGE_QUERIES, READ_QUERIES, READ_CATALOG, WRITE_STAGING_CATALOG),
    PREPARE_PUBLISH(STATE, READ_CATALOG, READ_PROTECTION, LIST_DATA, COPY_DATA),
    RUN_TESTS(
            READ_PROJECT,
            STATE,
            WAKE_LANES,
            DESCRIBE_EXECUTIONS,
            DELETE_JOURNAL_FILES,
            USER_QUERIES,
            READ_QUERIES,
            READ_CATALOG,
            WRITE_STAGING_CATALOG),
    DELETE_OVERLAPPING_PARTITIONS(STATE, READ_CATALOG, WRITE_CATALOG, PROTECT_TABLES, COPY_DATA, DELETE_DATA),
    BATCH_CREATE_PARTITIONS(STATE, READ_CATALOG, WRITE_CATALOG, PROTECT_TABLES, COPY_DATA, DELETE_DATA),
    RUN_HOOKS(READ_PROJECT, STATE, DESCRIBE_EXECUTIONS, DELETE_JOURNAL_FILES, USER_QUERIES, READ_QUERIES, READ_CATALOG),
    MAINTAIN_TABLE(
            READ_PROJECT,
            STATE,
            DELETE_JOURNAL_FILES,
            MAINTENANCE_QUERIES,
            READ_QUERIES,
            READ_CATALOG,
            LIST_DATABASES,
            DROP_STAGING_TABLES,
            LIST_DATA,
            DELETE_DATA),
    FINISH(
            STATE,
            DESCRIBE_EXECUTIONS,
            READ_HISTORIES,
            DELETE_JOURNAL_FILES,
            CANCEL_QUERIES,
            READ_CATALOG,
            LIST_DATABASES,
            DROP_STAGING_TABLES,
            LIST_DATA,
            READ_TABLES,
            DELETE_DATA),
    /** Not called by a state machine: EventBridge sends it executions that ended badly, and a timer's event. */
    START_RECOVERY(
            READ_JOURNALS,
            FENCE_STEPS,
            MARK_SCHEDULES,
            FORGET_SCHEDULES,
            CANCEL_QUERIES,
            START_MODEL,
            DESCRIBE_EXECUTIONS);

    /** It is short because a run must wait this long before it takes over an abandoned lock. */
    public static final Duration TIMEOUT = Duration.ofMinutes(2);

    public static final int MEMORY_MEGABYTES = 1024;

    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(15);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<Access> access;

    PipelineFunction(Access... access) {
        this.access = Set.of(access);
    }

    /**
     * Only a function that cannot harm a table once its lock is lost may outlast {@link #TIMEOUT}: one reads files, and
     * the other spends that time on uploads to a staging table.
     */
    public Duration timeout() {
        return (this == READ_FILE || this == WRITE_BIGQUERY) ? LONGEST_TIMEOUT : TIMEOUT;
    }

    /** Lambda bills by memory, and these two do little but wait for a query. */
    public int memoryMegabytes() {
        return (this == SPILL || this == INSERT_BATCH) ? MEMORY_MEGABYTES / 2 : MEMORY_MEGABYTES;
    }

    /** Whether it has a package of its own, and is deployed only for the projects that need it. */
    public boolean isOptional() {
        return this == WRITE_BIGQUERY;
    }

    public Set<Access> access() {
        return EnumSet.copyOf(access);
    }

    public boolean startsQueries() {
        return !Collections.disjoint(access, Set.of(SELECT_QUERIES, STAGE_QUERIES, USER_QUERIES, MAINTENANCE_QUERIES));
    }

    /** Such as {@code render-model}: the name of the function and of the state that calls it. */
    public String functionName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Such as {@code RenderModel}; in the ASL, <code>${RenderModel}</code> stands for the function's ARN. */
    public String placeholder() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }

    public String handlerClass() {
        return (this == WRITE_BIGQUERY ? "io.partita.google." : "io.partita.handler.") + placeholder() + "Handler";
    }
}
