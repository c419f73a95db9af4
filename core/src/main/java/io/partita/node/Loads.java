package io.partita.node;

import io.partita.compile.Project;
import io.partita.journal.Journal;
import io.partita.load.GatherFiles;
import io.partita.load.InputFiles;
import io.partita.load.LoadJob;
import io.partita.load.LoadPlanner;
import io.partita.load.PlannedLoad;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.Node;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.Output;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.function.Function;
import java.util.function.Supplier;

/** Joins the reading of a load's files to its destination. */
public record Loads(
        ModelRun run,
        Remarks remarks,
        Supplier<Project> project,
        InputFiles inputs,
        WorkingFile<LoadJob> loadJob,
        Function<Output.Type, LoadDestination> destinations) {
    private static final String NOTHING_NEW = "no new files";

    /** Takes a way to run the pre-hooks, which gives the journal as it is after them. With no new files, no hook runs. */
    public Next.Begun begin(Node node, Supplier<Journal> preHooks) {
        LoadSpec spec = fitted(node);
        LoadPlanner planner = planner(spec, node);
        if (hasNothingNew(spec, planner)) {
            remarks.say(NOTHING_NEW);
            return new Next.Done();
        }
        Journal journal = preHooks.get();
        if (run.task().hooks().pre() && node.table().isInGlue()) {
            planner = planner(spec, node);
        }
        PlannedLoad load = planner.plan();
        loadJob.put(load.job());
        planner.shareOut(journal);
        return new Next.ReadFiles(
                destinationOf(spec.output()).open(journal, node, load),
                load.job().shares());
    }

    /** The step gather-files. */
    public Next gather(Job job) {
        LoadJob load = loadJob.get();
        return destinationOf(load.output()).take(job, load, new GatherFiles(run, inputs.store(), remarks).gather(load));
    }

    public void foresee(Journal journal, Node node, Forecast forecast, PlanSheet sheet) {
        LoadSpec spec = fitted(node);
        LoadPlanner planner = planner(spec, node);
        if (hasNothingNew(spec, planner)) {
            sheet.action("skip");
            remarks.say(remarks.message() + "; " + NOTHING_NEW);
            return;
        }
        PlannedLoad load = planner.plan();
        destinationOf(spec.output()).foresee(journal, node, load, forecast);
        forecast.countLoad(load.job(), () -> planner.count(load.job()));
    }

    /** The load as it is written, for the time of this run. */
    public LoadSpec spec(Node node) {
        LoadSpec spec = project.get().loadFile(node).at(LoadPlanner.timeOf(run));
        if (node.table().isInGlue() && !spec.output().destination().table().equals(node.table())) {
            throw spec.error("a table's name cannot follow the time, since models ref it. Use a partition, or a var");
        }
        return spec;
    }

    private LoadSpec fitted(Node node) {
        LoadSpec spec = spec(node);
        return destinationOf(spec.output()).fit(spec);
    }

    private boolean hasNothingNew(LoadSpec spec, LoadPlanner planner) {
        return planner.hasNothingNew() || !destinationOf(spec.output()).sift(spec, planner);
    }

    private LoadPlanner planner(LoadSpec spec, Node node) {
        return new LoadPlanner(
                run, remarks, inputs, spec, destinationOf(spec.output()).survey(spec, node));
    }

    private LoadDestination destinationOf(Output output) {
        return destinations.apply(output.type());
    }
}
