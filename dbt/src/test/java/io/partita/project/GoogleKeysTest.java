package io.partita.project;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.compile.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleKeysTest {
    private static final String KEY =
            "{\"type\": \"service_account\", \"private_key\": \"-----BEGIN PRIVATE KEY-----\\nSECRET\"}";
    private static final String USER_KEY =
            "{\"type\": \"authorized_user\", \"client_secret\": \"SECRET\", \"refresh_token\": \"SECRET\"}";
    private static final String PROJECT = "{name: p, profile: p, config-version: 2, vars: {%s}}";
    private static final String IN = "in: {type: s3, bucket: b, path_prefix: p}\n";

    @TempDir
    Path folder;

    private void write(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
    }

    private ProjectBundle pack(Map<String, Object> vars) {
        return Project.pack(folder, folder, null, vars, Map.of("KEY", KEY));
    }

    @BeforeEach
    void writeAProject() throws IOException {
        Files.createDirectory(folder.resolve("loads"));
        write("dbt_project.yml", PROJECT.formatted(""));
        write("profiles.yml", "p: {target: t, outputs: {t: {type: athena, database: awsdatacatalog, schema: s}}}");
    }

    @Test
    void aKeyFileStaysBehindWhateverItsNameAndEncoding() throws IOException {
        write("loads/key.json", KEY);
        write("loads/adc", USER_KEY);
        write("loads/old.p12", "binary");
        Files.writeString(folder.resolve("loads/key.txt"), KEY, UTF_16);
        write("loads/rows.json", "{\"client_secret\": null, \"refresh_token\": null}");

        assertThat(pack(Map.of()).filesUnder("loads/")).containsExactly("loads/rows.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " /keys/key.json",
                "\n    content: |\n      {\n\n        \"private_key\": \"SECRET\"\n      }",
                "\r\n    content: '{{ env.KEY }}'",
                " # 内容\n    content: SECRET",
                " {content: '{{ env.UNSET }}'}"
            })
    void theValueOfJsonKeyfileIsCutOutAndTheLoadStillRuns(String value) throws IOException {
        String text = IN + "out:\n  type: bigquery\n  json_keyfile:" + value + "\n\n  table: t\n";
        write("loads/l.yml.liquid", text);

        ProjectBundle bundle = pack(Map.of());

        assertThat(bundle.text("loads/l.yml.liquid"))
                .doesNotContain("SECRET", "key.json")
                .hasLineCount((int) text.lines().count())
                .endsWith("  table: t\n");
        assertThat(bundle.environment().get("KEY")).isNull();
        assertThat(Project.load(bundle, Map.of()).nodes()).singleElement().satisfies(load -> {
            assertThat(load.refusal()).isNull();
            assertThat(load.warnings()).singleElement().asString().contains("no key is uploaded");
        });
    }

    @Test
    void aKeyAnywhereElseIsRefusedWithoutBeingQuoted() throws IOException {
        write("loads/l.yml.liquid", IN + "out: {type: bigquery, table: t, json_keyfile: {content: '{{ env.KEY }}'}}");
        assertThat(pack(Map.of()).environment().get("KEY")).isNull();

        assertThatThrownBy(() -> pack(Map.of("key", KEY)))
                .hasMessageStartingWith("--vars: this holds a key")
                .hasMessageNotContaining("SECRET");
        write("loads/l.yml.liquid", IN + "out: {type: bigquery, json_keyfile: {content: '" + USER_KEY + "'}}");
        assertThatThrownBy(() -> pack(Map.of())).hasMessageStartingWith("loads/l.yml.liquid: this holds a key");
        write("dbt_project.yml", PROJECT.formatted("key: '" + KEY + "'"));
        assertThatThrownBy(() -> pack(Map.of())).hasMessageStartingWith("dbt_project.yml: this holds a key");
    }

    @Test
    void theValueOfAKeyIsKnownInAnySyntaxAndInAnyFileButASeed() throws IOException {
        String pem = "-----BEGIN PRIVATE KEY-----\nMII" + "SECRET".repeat(10);
        Files.createDirectory(folder.resolve("models"));
        Files.createDirectory(folder.resolve("seeds"));
        write("models/how.md", "It looks like " + KEY);
        write("seeds/keys.csv", "key\n\"" + pem + "\"\n");
        write("loads/key.pem", pem);
        write("loads/old.P12", "binary");

        assertThat(pack(Map.of()).filesUnder("")).containsExactly("dbt_project.yml", "models/how.md", "seeds/keys.csv");
        assertThatThrownBy(() -> pack(Map.of("key", Map.of("refresh_token", "1//" + "SECRET".repeat(10)))))
                .hasMessageStartingWith("--vars: this holds a key");

        write("models/m.yml", "models: [{name: m, meta: {key: \"" + pem.replace("\n", "\\n") + "\"}}]");
        assertThatThrownBy(() -> pack(Map.of()))
                .hasMessageStartingWith("models/m.yml: this holds a key")
                .hasMessageNotContaining("SECRET");
    }
}
