package io.partita.schedule;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Retry;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.compile.Microbatches;
import io.partita.compile.Period;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.compile.SampleWindow;
import io.partita.journal.UnbuiltPeriods;
import io.partita.node.RenderedSelect;
import io.partita.project.Configs;
import io.partita.project.Node;
import io.partita.spi.ObjectStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Settles which periods a run builds of a microbatch model, and notes them as unbuilt until each has succeeded. */
public record MicrobatchPeriods(
        ObjectStore store,
        String bucket,
        Project project,
        RunRequest request,
        RunContext context,
        String run,
        Optional<Retry> retry) {
    private static final int MAX_TRIAL_PERIODS = 300;

    /** A retry does not begin again a rebuild that has published some periods. */
    boolean mayRebuild(Node node) {
        return retry.filter(earlier -> earlier.builtSomePeriodOf(node.id())).isEmpty();
    }

    /** Whether a retry finds a rebuild's first period built. The results of an earlier retry do not list it. */
    boolean isPastFirstPeriod(Node node) {
        List<Period> failed = failedPeriods(node);
        return !request.isTrial()
                && !failed.isEmpty()
                && failed.getFirst()
                        .start()
                        .isAfter(calendar(node)
                                .between(request.eventTimeStart(), request.eventTimeEnd(), false)
                                .getFirst()
                                .start());
    }

    /** A run that names its dates builds just those. */
    Periods of(Node node, boolean fullRefresh) {
        boolean incremental = !fullRefresh && hasTable(node);
        UnbuiltPeriods unbuilt = new UnbuiltPeriods(store, bucket, node.table());
        if (request.isTrial()) {
            return Periods.inTurn(ofTrial(node, unbuilt));
        }
        // The periods that an earlier try built have gone with their table, if that was dropped or rolled back.
        List<Period> failed = !hasTable(node) && isPastFirstPeriod(node) ? List.of() : failedPeriods(node);
        List<Period> asked = !failed.isEmpty()
                ? failed
                : calendar(node).between(request.eventTimeStart(), request.eventTimeEnd(), incremental);
        List<Period> all = failed.isEmpty() && request.eventTimeStart() == null
                ? calendar(node).withUnbuilt(asked, unbuilt.read())
                : asked;
        if (request.command().builds()) {
            unbuilt.noteBefore(run);
            unbuilt.owe(run, failed.isEmpty() ? List.of(span(asked)) : spans(failed));
        }
        if (all.size() < 2 || !maySideBySide(node, context.with(context.warehouse(), all.getLast()))) {
            return Periods.inTurn(all);
        }
        // The period that creates the table goes alone, and so do those that run the model's hooks.
        int from = incremental && project.hooks(node, Configs.PRE_HOOK, context).isEmpty() ? 0 : 1;
        int until =
                all.size() - (project.hooks(node, Configs.POST_HOOK, context).isEmpty() ? 0 : 1);
        return until - from < 2 ? Periods.inTurn(all) : new Periods(all, from, until);
    }

    /** A view in its place, such as a clone, is replaced by the first period and leaves no rows. */
    private boolean hasTable(Node node) {
        return context.warehouse()
                .describe(node.table())
                .filter(found -> !found.view())
                .isPresent();
    }

    /** Those of a retry, cut as the model is now. */
    private List<Period> failedPeriods(Node node) {
        return calendar(node)
                .withUnbuilt(
                        List.of(),
                        retry.map(earlier -> earlier.failedPeriods(node.id())).orElse(List.of()));
    }

    /** A table that a trial creates looks built, so all of its time is noted as unbuilt. */
    private List<Period> ofTrial(Node node, UnbuiltPeriods unbuilt) {
        if (request.command().builds() && !hasTable(node)) {
            unbuilt.owe(run, List.of(span(calendar(node).between(null, null, false))));
        }
        Optional<Period> sample = SampleWindow.of(request, context.startedAt());
        List<Period> periods = calendar(node)
                .between(
                        sample.map(window -> window.start().toString()).orElse(request.eventTimeStart()),
                        sample.map(window -> window.end().toString()).orElse(request.eventTimeEnd()),
                        true);
        if (request.flag(RunOption.EMPTY)) {
            return List.of(periods.getLast());
        }
        if (periods.size() > MAX_TRIAL_PERIODS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The sample has %d periods of %s, and the limit is %d. Take a shorter one"
                            .formatted(periods.size(), node.name(), MAX_TRIAL_PERIODS));
        }
        return periods;
    }

    private Microbatches calendar(Node node) {
        return project.microbatches(node, context);
    }

    private static Period span(List<Period> periods) {
        return new Period(periods.getFirst().start(), periods.getLast().end());
    }

    /** Joins those that touch. */
    private static List<Period> spans(List<Period> periods) {
        RangeSet<Instant> joined = TreeRangeSet.create();
        periods.forEach(period -> joined.add(Range.closedOpen(period.start(), period.end())));
        return joined.asRanges().stream()
                .map(range -> new Period(range.lowerEndpoint(), range.upperEndpoint()))
                .toList();
    }

    /** Left to itself, a merge keeps its order, as the last period that has a key decides its row. */
    private boolean maySideBySide(Node node, RunContext inPeriod) {
        Optional<Boolean> asked = project.manifest().entry(node.id()).get("config") instanceof Map<?, ?> config
                        && config.get("concurrent_batches") instanceof Boolean flag
                ? Optional.of(flag)
                : Optional.empty();
        if (!asked.orElse(node.config().merge() == null)
                || node.config().forceBatch()
                || request.flag(RunOption.DIFF)
                || request.number(RunOption.THREADS).orElse(project.target().threads()) == 1) {
            return false;
        }
        try {
            return !RenderedSelect.looksAtItsTable(project, node, inPeriod);
        } catch (PartitaException needsAQuery) {
            return asked.isPresent();
        }
    }
}
