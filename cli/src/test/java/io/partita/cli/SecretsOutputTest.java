package io.partita.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsOutputTest {
    private static final String NAME = "DBT_ENV_SECRET_KEY";

    @TempDir
    Path project;

    private final Map<String, String> environment = new HashMap<>(Map.of(NAME, "hushhush"));

    @BeforeEach
    void writeProject() throws IOException {
        environment.put("DBT_PROJECT_DIR", project.toString());
        Files.writeString(project.resolve("dbt_project.yml"), "name: shop\nprofile: shop\n");
        profile("schema: shop");
    }

    private void profile(String keys) throws IOException {
        Files.writeString(project.resolve("profiles.yml"), "shop: {outputs: {default: {type: athena, " + keys + "}}}");
    }

    private OpenProject open(RunRequest request) {
        return OpenProject.read(project, null, null, null, request, environment);
    }

    @Test
    void anErrorInTheProfileDoesNotQuoteOne() throws IOException {
        profile("schema: shop, threads: \"{{ env_var('" + NAME + "') }}\"");

        assertThat(Outcome.of(environment, "parse").err()).contains("*****").doesNotContain("hushhush");
    }

    @Test
    void resultsAndWhatMacrosLogAreMasked() {
        String sql = "{{ log(var('key'), info=true) }}select '{{ var('" + NAME + "2') }}'";

        for (String form : new String[] {"text", "json"}) {
            Outcome outcome = Outcome.of(
                    environment,
                    "compile",
                    "--inline",
                    sql,
                    "--output",
                    form,
                    "--vars",
                    "{key: hushhush, " + NAME + "2: quietly}");

            assertThat(outcome.out()).as(outcome.err()).contains("select '*****'");
            assertThat(outcome.err()).contains("*****").doesNotContain("hushhush");
        }
    }

    @Test
    void theStackIsToldOfASecretOnlyIfItIsHandedItAnyway() throws IOException {
        RunRequest run = RunRequest.of(Command.RUN);
        RunRequest operation = RunRequest.of(Command.RUN_OPERATION).with(RunOption.ARGS, Map.of("a", "hushhush"));
        environment.put("URL", "https://me:hushhush@example.com");

        assertThat(open(run).namingSecrets(environment).vars()).isEmpty();
        assertThat(open(operation).namingSecrets(environment).vars()).containsOnlyKeys(NAME);

        Files.writeString(
                Files.createDirectory(project.resolve("models")).resolve("m.sql"), "select '{{ env_var('URL') }}'");
        assertThat(open(run).namingSecrets(environment).vars()).containsOnlyKeys(NAME);
    }

    @Test
    void aRunWithNoCommandLineLearnsTheProfilesSecretsFromTheBundle() throws IOException {
        environment.putAll(Map.of(NAME + "_SCHEMA", "sales", NAME + "_SWITCH", "unseen"));
        profile("""
                schema: "{{ env_var('KEY_SCHEMA') }}", s3_data_dir: "s3://{{ env_var('KEY') }}/",
                 threads: "{{ 2 if env_var('KEY_SWITCH') else 1 }}\"""".replace("KEY", NAME));
        RunRequest run = RunRequest.of(Command.RUN);

        ProjectBundle bundle = ProjectBundle.fromZip(open(run).bundle().toZip());

        assertThat(Project.load(bundle, run).namingSecrets(run).vars()).isEqualTo(Map.of(NAME, "hushhush"));
        assertThat(bundle.environment().get(NAME)).isNull();
    }
}
