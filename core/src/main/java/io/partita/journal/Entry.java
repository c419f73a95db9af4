package io.partita.journal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.partita.api.PastRun;
import io.partita.base.S3Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One run of a table.
 *
 * @param since when it entered its state; for a closed entry, when its old files were retired
 * @param recoveries the later runs that have tried to finish it
 * @param problem why it is, or was, aborted
 */
public record Entry(
        Opening opening,
        Claim claim,
        Standing standing,
        State state,
        Instant since,
        Tally tally,
        @JsonProperty("custody") Cleanup cleanup,
        Set<String> recoveries,
        @Nullable String problem) {

    /**
     * What is recorded before the run's first query.
     *
     * @param folders where the run writes, and nobody else
     * @param owned the model's data locations; no file outside them or the run's folders is ever deleted
     * @param madeBy the name of its project execution, noted once a rollback has claimed the entry; otherwise null
     */
    public record Opening(
            String run,
            Action action,
            @Nullable String runKey,
            Instant startedAt,
            List<S3Path> folders,
            List<S3Path> owned,
            @JsonIgnore OnRerun onRerun,
            @Nullable String madeBy) {
        public Opening(
                String run,
                Action action,
                @Nullable String runKey,
                Instant startedAt,
                List<S3Path> folders,
                List<S3Path> owned,
                OnRerun onRerun) {
            this(run, action, runKey, startedAt, folders, owned, onRerun, null);
        }

        @JsonCreator
        static Opening stored(
                @JsonProperty("run") String run,
                @JsonProperty("action") Action action,
                @JsonProperty("runKey") @Nullable String runKey,
                @JsonProperty("startedAt") Instant startedAt,
                @JsonProperty("folders") List<S3Path> folders,
                @JsonProperty("owned") List<S3Path> owned,
                @JsonProperty("repeatable") boolean repeatable,
                @JsonProperty("trial") boolean trial,
                @JsonProperty("madeBy") @Nullable String madeBy) {
            return new Opening(run, action, runKey, startedAt, folders, owned, OnRerun.of(repeatable, trial), madeBy);
        }

        @JsonProperty("repeatable")
        boolean storedRepeatable() {
            return !onRerun.mayUndo();
        }

        @JsonProperty("trial")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean storedTrial() {
            return onRerun.isOfATrial();
        }

        /** Whether nothing is left of what earlier runs had published. */
        boolean beginsAnew() {
            return action == Action.CREATE || onRerun == OnRerun.REPLACE_TRIAL || isCustomTrial();
        }

        /** Whether a custom materialization has made the table in a trial. There is no plan of that. */
        public boolean isCustomTrial() {
            return action == Action.CUSTOM && onRerun == OnRerun.UNDO_TRIAL;
        }

        private Opening of(String projectRun) {
            return new Opening(run, action, runKey, startedAt, folders, owned, onRerun, projectRun);
        }
    }

    public static Entry staging(Opening opening, Claim claim) {
        return new Entry(
                opening,
                claim,
                Standing.UNFINISHED,
                State.STAGING,
                opening.startedAt(),
                Tally.NONE,
                Cleanup.UNTIDY,
                Set.of(),
                null);
    }

    public String run() {
        return opening.run();
    }

    /** The name of the project execution that made the change. Where version 1 does not tell, the entry is a run by itself. */
    public String madeBy() {
        return requireNonNullElse(opening.madeBy(), claim.projectExecution().isEmpty() ? run() : claim.projectRun());
    }

    /** Whether the table has, or may have, all or part of its change. */
    public boolean stands() {
        return state == State.PUBLISHED || state == State.RUNNING_HOOKS || state.isOpen();
    }

    public Entry in(State next, Instant now) {
        return next == state
                ? this
                : new Entry(opening, claim, standing, next, now, tally, cleanup, recoveries, problem);
    }

    public Entry publishing(Tally planned, Instant now) {
        return state == State.STAGING
                ? new Entry(opening, claim, standing, State.PUBLISHING, now, planned, cleanup, recoveries, null)
                : this;
    }

    public Entry aborting(String why, Instant now) {
        return new Entry(opening, claim, standing, State.ABORTING, now, tally, cleanup, recoveries, why);
    }

    public Entry claimedBy(Claim next) {
        return new Entry(opening.of(madeBy()), next, standing, state, since, tally, cleanup, recoveries, problem);
    }

    public Entry recoveredBy(String laterRun) {
        Set<String> all = new TreeSet<>(recoveries);
        all.add(laterRun);
        return new Entry(opening, claim, standing, state, since, tally, cleanup, all, problem);
    }

    public Entry with(Standing next) {
        return new Entry(opening, claim, next, state, since, tally, cleanup, recoveries, problem);
    }

    public boolean isStaging() {
        return state == State.STAGING;
    }

    public boolean isOfHooks() {
        return opening.action() == Action.HOOK;
    }

    /** Whether the next run has to undo it, should it turn out that its success was never reported. */
    public boolean isProvisional() {
        return state == State.PUBLISHED
                && opening.onRerun().mayUndo()
                && (standing == Standing.UNFINISHED || standing == Standing.FINISHED);
    }

    /** Whether it is the change of a trial, still stands, and must be undone. */
    public boolean isTrial() {
        return opening.onRerun() == OnRerun.UNDO_TRIAL && isProvisional();
    }

    /** Why a provisional change is undone, in words that follow "it" or "which". */
    public String flaw() {
        return opening.onRerun().isOfATrial() ? "was a trial, with --empty or --sample" : "never reported success";
    }

    public Entry with(Cleanup next) {
        return new Entry(opening, claim, standing, state, since, tally, next, recoveries, problem);
    }

    public PastRun summary() {
        return new PastRun(
                run(),
                opening.startedAt(),
                state.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                opening.action().name().toLowerCase(Locale.ROOT),
                tally.rows(),
                tally.partitionsCreated(),
                tally.partitionsReplaced(),
                tally.partitionsRemoved(),
                opening.runKey(),
                state == State.PUBLISHED && cleanup.allowsRollback());
    }
}
