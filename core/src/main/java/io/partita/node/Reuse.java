package io.partita.node;

import static java.util.Objects.requireNonNull;

import io.partita.api.RunOption;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.lineage.Difference;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.reuse.Finding;
import io.partita.reuse.Lookout;
import io.partita.reuse.Recipes;
import io.partita.reuse.Surveyor;
import io.partita.reuse.Work;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Decides within a task's own execution how much of it is left to do, in a run that reuses. */
public record Reuse(ModelRun run, Replay replay, Remarks remarks, Supplier<Project> project, Lookout lookout) {
    /** The name of the working file that holds the {@link Finding}. */
    public static final String FINDING = "reuse";

    boolean isOn() {
        return run.request().flag(RunOption.REUSE);
    }

    /**
     * Begins a table's build in one of two ways, or leaves the table alone, and then its tests read what is published.
     *
     * @param sql the model's SELECT; no text for a seed
     */
    Next.Begun begin(String sql, Function<Work.Part, Next.Begun> inPart, Supplier<Next.Begun> whole) {
        if (!isOn()) {
            return whole.get();
        }
        Work work = Work.of(requireNonNull(survey(sql).table()), run.table(), sql, lookout, replay);
        if (work instanceof Work.None) {
            remarks.reuse(work.reason());
            return run.task().tests().isEmpty() ? new Next.Done() : new Next.Test();
        }
        Next.Begun next = work instanceof Work.Part part ? inPart.apply(part) : whole.get();
        remarks.say(remarks.message() + ": " + work.reason());
        return next;
    }

    public Next.Begun beginTests() {
        if (isOn()) {
            survey("");
        }
        return new Next.Test();
    }

    /** For a plan, in which earlier tasks have changed nothing but have said what they would change. */
    Work foresee() {
        Recipes recipes = recipes();
        Supplier<String> sql = () -> recipes.compile(run.task());
        Finding.OfTable found = replay.once(
                "foreseen-reuse",
                Finding.OfTable.class,
                () -> new Surveyor(recipes, this::foreseen).ofTable(run.task(), sql));
        Work work = Work.of(found, run.table(), found.reach() == null ? "" : sql.get(), lookout, replay);
        foreseenBy(run.assignment().task()).put(work.difference());
        return work;
    }

    private Difference foreseen(TableName table) {
        List<Task> tasks = run.invocation().tasks();
        return IntStream.range(0, run.assignment().task())
                .filter(task ->
                        tasks.get(task).hasTable() && tasks.get(task).table().equals(table))
                .mapToObj(task -> foreseenBy(task).find())
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(Difference.NONE);
    }

    private WorkingFile<Difference> foreseenBy(int task) {
        return new WorkingFile<>(
                lookout.store(), run.assignment().invocation().resolve("changes/" + task + ".json"), Difference.class);
    }

    private Finding survey(String sql) {
        return replay.once(FINDING, Finding.class, () -> new Surveyor(recipes()).survey(run.task(), sql));
    }

    private Recipes recipes() {
        return new Recipes(run.invocation(), run.bucket(), project.get(), lookout);
    }
}
