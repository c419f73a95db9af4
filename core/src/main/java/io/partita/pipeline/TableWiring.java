package io.partita.pipeline;

import io.partita.api.PipelineFunction;
import io.partita.base.TableName;
import io.partita.commit.Baseline;
import io.partita.compile.Project;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableJournal;
import io.partita.journal.UnbuiltPeriods;
import io.partita.lanes.Neighbours;
import io.partita.maintain.Maintenance;
import io.partita.maintain.MaintenanceCheck;
import io.partita.node.DeliveryCheck;
import io.partita.node.HookWatch;
import io.partita.node.OwnFiles;
import io.partita.node.Recovery;
import io.partita.node.Reprojection;
import io.partita.node.Rollback;
import io.partita.node.TableGuard;
import io.partita.node.TableLock;
import io.partita.node.TestedTable;
import io.partita.project.ProjectBundle;
import io.partita.protect.GuardedCatalog;
import io.partita.protect.NewDatabases;
import io.partita.protect.Protector;
import io.partita.publish.Housekeeping;
import io.partita.publish.Leftovers;
import io.partita.publish.OtherTables;
import io.partita.publish.PublishPass;
import io.partita.publish.Resumption;
import io.partita.replay.Deadline;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.LakeFormation;
import io.partita.spi.Metrics;
import io.partita.spi.ObjectStore;
import io.partita.spi.Ports;
import io.partita.spi.QueryEngine;
import io.partita.spi.TableKind;
import io.partita.table.Committer;
import io.partita.table.Job;
import io.partita.table.Parts;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import java.util.function.Supplier;

/** Puts together the objects that stage, publish, undo and tidy one table. None of them renders a template. */
sealed class TableWiring permits NodeWiring {
    final ModelRun run;
    final ObjectStore store;
    final GuardedCatalog catalog;
    final LakeFormation lake;
    final QueryEngine engine;
    final Executions executions;
    final Metrics metrics;
    final Clock clock;
    final QuerySession queries;
    final Remarks remarks;
    final Deadline deadline;
    final Handovers handovers;
    final Neighbours neighbours;
    final TableJournal tableJournal;
    final FormatWiring formats;
    final Supplier<Project> project;
    final Supplier<ProjectBundle> bundle;

    TableWiring(StepScope scope) {
        Ports ports = scope.ports();
        Caches caches = scope.caches();
        this.run = scope.run();
        this.store = ports.store();
        this.lake = ports.lakeFormation();
        NewDatabases databases = new NewDatabases(store, run.bucket(), ports.catalog(), lake);
        this.catalog = new GuardedCatalog(
                ports.catalog(),
                name -> databases.createIfAbsent(
                        name, caches.load(run.request()).project().target().databaseTags()));
        this.engine = ports.queries();
        this.executions = ports.executions();
        this.metrics = ports.metrics();
        this.clock = ports.clock();
        this.queries = scope.queries();
        this.remarks = scope.remarks();
        this.deadline = scope.deadline();
        this.handovers = scope.handovers();
        this.neighbours = new Neighbours(ports, run);
        // A diff's plan is a working file, which must not come near the table's own journal.
        this.tableJournal = run.isDiff() && scope.step() != PipelineFunction.RENDER_MODEL
                ? new TableJournal(
                        store, run.path("journal"), run.table(), run.execution().arn())
                : new TableJournal(
                        store, run.bucket(), run.table(), run.execution().arn());
        this.formats = new FormatWiring(store, catalog, clock, deadline);
        this.project = () -> caches.load(run.request()).project();
        this.bundle = () -> caches.load(run.request()).bundle();
    }

    TableFormat format(Supplier<Job> job) {
        return format(job.get().kind());
    }

    TableFormat format(TableKind kind) {
        return formats.format(kind, this);
    }

    Committer committer(PublishPlan plan) {
        return format(plan.kind()).plans().committer(plan);
    }

    Rollback rollback() {
        DeliveryCheck delivery = new DeliveryCheck(run, store, executions, clock);
        Resumption resumption = new Resumption(run, store, catalog, tableJournal, this::committer);
        Recovery recovery = new Recovery(run, catalog, clock, tableJournal, delivery, resumption);
        return new Rollback(
                run, store, executions, clock, tableJournal, remarks, unbuiltPeriods(), delivery, resumption, recovery);
    }

    Leftovers leftovers() {
        return new Leftovers(run, store, catalog, engine, executions, clock, deadline);
    }

    TestedTable testedTable(Catalog seen) {
        return new TestedTable(
                run,
                seen,
                tableJournal,
                queries,
                deadline,
                parts(),
                this::committer,
                handovers.slot("tested-table", TableName.class));
    }

    TableLock tableLock(TableJournal journal) {
        return new TableLock(run, executions, clock, journal, deadline);
    }

    TableGuard tableGuard() {
        return new TableGuard(run, store, clock, this::tableLock);
    }

    Reprojection reprojection() {
        return new Reprojection(run, store, catalog, clock, deadline, remarks, project, tableGuard(), ownFiles());
    }

    OwnFiles ownFiles() {
        return new OwnFiles(run, store, catalog, deadline, project, tableGuard(), otherTables());
    }

    UnbuiltPeriods unbuiltPeriods() {
        return new UnbuiltPeriods(store, run.bucket(), run.table());
    }

    HookWatch hookWatch() {
        return new HookWatch(run, catalog, executions, clock, tableJournal, this::format);
    }

    Parts parts() {
        return new Parts(run, store, catalog);
    }

    Baseline baseline() {
        return new Baseline(store, catalog, deadline, handovers.slot("baseline", Baseline.Listing.class));
    }

    PublishPass publishPass() {
        return new PublishPass(run, catalog, clock, tableJournal, deadline, remarks, protector(), this::committer);
    }

    Protector protector() {
        return new Protector(run, catalog, lake, tableJournal);
    }

    Housekeeping housekeeping() {
        return new Housekeeping(
                run, store, catalog, clock, tableJournal, deadline, remarks, otherTables(), this::committer);
    }

    OtherTables otherTables() {
        return new OtherTables(
                run, store, catalog, clock, deadline, handovers.slot("survey", OtherTables.Survey.class));
    }

    Maintenance maintenance() {
        return new Maintenance(run, store, catalog, clock, tableJournal, queries, remarks, maintenanceCheck());
    }

    private MaintenanceCheck maintenanceCheck() {
        return new MaintenanceCheck(
                run,
                catalog,
                clock,
                project,
                remarks,
                otherTables(),
                handovers.slot("maintenance-check", MaintenanceCheck.Passed.class));
    }
}
