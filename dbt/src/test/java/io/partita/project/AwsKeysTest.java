package io.partita.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.compile.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AwsKeysTest {
    private static final String REST = """
            filters: [{type: rename, columns: {session_token: token, password: hash}}]
            out: {type: athena, table: t}
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "in: {type: s3, bucket: b, secret_access_key: SECRET/+, path_prefix: p}\n",
                "in: {type: s3, bucket: b, path_prefix: p, secret_access_key: '{{ env.KEY | default: 'SECRET' }}'}\n",
                "in:\r\n  type: s3\r\n\r\n  session_token: \"SECRET\"\r\n  bucket: b\r\n  path_prefix: p\r\n",
                "in:\n  type: s3\n  bucket: b\n  path_prefix: p\n  http_proxy:\n    password: {{ env.KEY }}\n",
                "in:\n  type: s3\n  bucket: b\n  path_prefix: p\n{% include 'keys' %}\n"
            })
    void theyAreCutOutOfTheInputAndTheLoadStillRuns(String input, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("dbt_project.yml"), "{name: p, profile: p}");
        Files.writeString(folder.resolve("profiles.yml"), "p: {outputs: {default: {type: athena, schema: s}}}");
        Path loads = Files.createDirectory(folder.resolve("loads"));
        Files.writeString(loads.resolve("l.yml.liquid"), input + REST);
        Files.writeString(loads.resolve("_keys.yml.liquid"), "  access_key_id: a\n  secret_access_key: SECRET\n");

        ProjectBundle bundle = Project.pack(folder, folder, null, Map.of(), Map.of("KEY", "SECRET"));

        assertThat(bundle.filesUnder("loads/")).hasSize(2).map(bundle::text).noneMatch(text -> text.contains("SECRET"));
        assertThat(bundle.text("loads/l.yml.liquid"))
                .hasLineCount((int) (input + REST).lines().count())
                .endsWith(REST);
        assertThat(bundle.environment().get("KEY")).isNull();
        assertThat(Project.load(bundle, Map.of()).nodes()).singleElement().satisfies(load -> {
            assertThat(load.refusal()).isNull();
            assertThat(load.warnings()).isNotEmpty().allMatch(warning -> warning.contains("the stack's own role"));
        });
    }
}
