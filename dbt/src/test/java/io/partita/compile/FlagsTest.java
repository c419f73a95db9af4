package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.project.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlagsTest extends SampleProject {
    private static final RunRequest RUN = RunRequest.of(Command.RUN);

    private Project load(RunRequest request) {
        return Project.load(Project.pack(folder, folder, null, request, environment), request);
    }

    private String compile(RunRequest request, RunContext run) {
        Project project = load(request);
        return squeeze(project.compile(node(project, "m"), run));
    }

    @Test
    void templatesSeeTheRequestBeforeTheProjectsFlags() {
        write("dbt_project.yml", PROJECT_FILE + "flags: {fail_fast: true, printer_width: 120, use_colours: false}");
        model(
                "m",
                "{{ flags.WHICH }} {{ flags.FAIL_FAST }} {{ flags.PRINTER_WIDTH }} {{ flags.EMPTY }} {{ invocation_args_dict.select }}");

        assertThat(compile(RUN, run())).isEqualTo("run True 120 False []");
        assertThat(compile(RUN.with(RunOption.FAIL_FAST, false).with(RunOption.SELECT, "m"), run()))
                .isEqualTo("run False 120 False ['m']");
        assertThat(load().warnings()).singleElement().asString().contains("'use_colours' has no effect", "use_colors");
    }

    @Test
    void aConfigFollowsTheFlags() {
        model("m", """
                {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='d', begin='2024-01-01',
                  partitioned_by=['d'], batch_size='month' if flags.FULL_REFRESH else 'day') }}""");

        for (boolean full : List.of(true, false)) {
            Project project = load(RUN.with(RunOption.FULL_REFRESH, full));
            Node model = node(project, "m");
            assertThat(model.refusal()).isNull();
            assertThat(project.microbatches(model, run()).between("2024-01-01", "2024-01-03", false))
                    .hasSize(full ? 1 : 2);
        }
    }

    @Test
    void aWarningOfDbtsCanBeAnErrorOrSilent() {
        write("models/y.yml", "models: [{name: gone}]");
        model("m", "{{ exceptions.warn('careful') if execute }}");
        RunRequest strict =
                RUN.with(RunOption.WARN_ERROR_OPTIONS, Map.of("error", "all", "silence", List.of("NoNodeForYamlKey")));

        assertThat(load(RUN).warnings()).hasSize(1);
        assertThatThrownBy(() -> load(RUN.with(RunOption.WARN_ERROR, true)))
                .hasMessageContainingAll("'gone'", "NoNodeForYamlKey");
        assertThat(load(strict).warnings()).isEmpty();
        assertThatThrownBy(() -> compile(strict, run())).hasMessageContainingAll("models/m.sql", "careful");
        compile(
                RUN.with(
                        RunOption.WARN_ERROR_OPTIONS,
                        Map.of("include", "*", "exclude", List.of("JinjaLogWarning", "NoNodeForYamlKey"))),
                run());
        assertThat(log).containsExactly("Warning: careful");
    }

    @Test
    void aFlagInTheProfileThatWouldChangeARunIsRefused() throws IOException {
        write(
                "profiles.yml",
                Files.readString(folder.resolve("profiles.yml")) + "config: {use_colors: false, warn_error: true}");

        assertProjectFails("profiles.yml", "warn_error", "Move it to 'flags'");
    }

    @Test
    void aPackagesRefFindsTheProjectsModelUnlessAFlagSaysOtherwise() {
        model("shared", "{{ config(alias='ours') }}");
        write("dbt_packages/kit/dbt_project.yml", "name: kit");
        write("dbt_packages/kit/models/shared.sql", "select 1");
        write("dbt_packages/kit/models/m.sql", "{{ ref('shared') }}");

        assertThat(compile("m")).isEqualTo("db.ours");
        write("dbt_project.yml", PROJECT_FILE + "flags: {require_ref_searches_node_package_before_root: true}");
        assertThat(compile("m")).isEqualTo("db.shared");
    }

    @Test
    void aTrialNarrowsWhatRefsGive() {
        model("events", "{{ config(event_time='at') }}");
        model("codes", "select 1");
        model("m", "{{ ref('events') }} | {{ ref('codes') }} | {{ ref('codes').render() }}");
        Period window = new Period(Instant.parse("2024-03-08T12:30:01Z"), Instant.parse("2024-03-10T12:30:01Z"));
        Period day = new Period(Instant.parse("2024-03-08T00:00:00Z"), Instant.parse("2024-03-09T00:00:00Z"));

        assertThat(compile(RUN.with(RunOption.EMPTY, true), run()))
                .isEqualTo("(select * from db.events where false) | (select * from db.codes where false) | db.codes");
        assertThat(compile(RUN.with(RunOption.SAMPLE, "2 Days"), run()))
                .isEqualTo("(select * from db.events where " + window.condition("at") + ") | db.codes | db.codes");
        assertThat(compile(RUN.with(RunOption.SAMPLE, "2 days"), run(false, Map.of(), day)))
                .contains(window.condition("at"), day.condition("at"));
        assertThat(compile(RUN.with(RunOption.SAMPLE, "{start: 2024-03-08, end: '2024-03-09 00:00:00'}"), run()))
                .contains(day.condition("at"));
    }
}
