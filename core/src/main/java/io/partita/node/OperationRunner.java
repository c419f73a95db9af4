package io.partita.node;

import static java.util.Objects.requireNonNull;

import io.partita.api.Freshness;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.compile.Operations;
import io.partita.project.FreshnessRules;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.report.Figures;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import io.partita.task.OperationResult;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a project's hooks, {@code run-operation} and {@code source freshness}. None has a table to lock or publish. */
public record OperationRunner(
        ModelRun run, Templates templates, Templates schemas, Remarks remarks, WorkingFile<OperationResult> result) {
    public Next.Done runHook() {
        schemas.createSchemas(run.invocation().tablesToBuild().stream());
        templates.runOperation();
        return new Next.Done();
    }

    Next.Done callMacro() {
        List<String> log = new ArrayList<>();
        try {
            templates
                    .project()
                    .get()
                    .operations()
                    .callMacro(templates.runContext().loggingTo(log::add));
        } catch (PartitaException failure) {
            result.put(OperationResult.ofMacro(log));
            throw failure;
        }
        result.put(OperationResult.ofMacro(log));
        return new Next.Done();
    }

    public Next.Done checkFreshness() {
        Operations operations = templates.project().get().operations();
        FreshnessRules rules = operations.rulesOf(run.task().node());
        Freshness found = operations.freshness(run.task().node(), templates.runContext());
        boolean warns = exceeds(found, rules.warnAfter());
        result.put(new OperationResult(List.of(), found, warns));
        String loaded = found.maxLoadedAt().equals(Freshness.NEVER)
                ? "has no loaded rows"
                : "was last loaded at " + found.maxLoadedAt().truncatedTo(ChronoUnit.SECONDS);
        if (exceeds(found, rules.errorAfter())) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "The source %s is stale: it %s, and its error_after is %s"
                            .formatted(run.task().name(), loaded, inWords(rules.errorAfter())));
        }
        if (warns) {
            remarks.warn("It %s, and its warn_after is %s".formatted(loaded, inWords(rules.warnAfter())));
        }
        remarks.say(loaded.replaceFirst("^(has|was) ", ""));
        return new Next.Done();
    }

    private static boolean exceeds(Freshness found, @Nullable Duration allowed) {
        return allowed != null && found.age().compareTo(allowed) > 0;
    }

    private static String inWords(@Nullable Duration allowed) {
        Duration age = requireNonNull(allowed);
        if (age.toMinutesPart() > 0) {
            return Figures.count(age.toMinutes(), "minute", "minutes");
        }
        return age.toHoursPart() > 0
                ? Figures.count(age.toHours(), "hour", "hours")
                : Figures.count(age.toDays(), "day", "days");
    }
}
