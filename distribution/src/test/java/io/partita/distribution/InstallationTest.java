package io.partita.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, unpacked into a read-only folder with an awkward name, for a user who has no Maven. */
class InstallationTest {
    private static final String VERSION = System.getProperty("partita.version");
    /** Less the counts of blocks, which change as the file system writes its cache out. */
    private static final String LISTING = "ls -lAR \"$INSTALLED\" | grep -v '^total '";

    @TempDir
    static Path folder;

    private static Path installed;
    private static Shell stranger;
    private static Shell user;
    private static String asUnpacked;

    @BeforeAll
    static void install() throws Exception {
        Path parent = Files.createDirectory(folder.resolve("Ann's  $apps")).toRealPath();
        installed = parent.resolve("partita-" + VERSION);
        Path noMaven = Files.createDirectory(folder.resolve("no maven"));
        Files.writeString(noMaven.resolve("mvn"), "#!/bin/sh\nexit 127\n")
                .toFile()
                .setExecutable(true);
        stranger = Shell.in(Files.createDirectory(folder.resolve("my work")))
                .with("INSTALLED", installed)
                .withOnPath(noMaven);
        stranger.with("TARBALL", System.getProperty("partita.tarball"))
                .with("PARENT", parent)
                .succeeds("tar -xzf \"$TARBALL\" -C \"$PARENT\" && chmod -R a-w \"$INSTALLED\"");
        asUnpacked = stranger.succeeds(LISTING);

        Path bin = Files.createDirectory(folder.resolve("bin")).toRealPath();
        Files.createSymbolicLink(bin.resolve("partita"), bin.relativize(installed.resolve("bin/partita")));
        user = stranger.withOnPath(bin).with("XDG_CACHE_HOME", folder.resolve("cache"));
    }

    /** Permissions do not hold root back, so the files themselves are compared. */
    @AfterAll
    static void nothingWasWrittenToIt() throws Exception {
        String listing = stranger.succeeds(LISTING);
        stranger.succeeds("chmod -R u+w \"$INSTALLED\"");
        assertThat(listing).isEqualTo(asUnpacked);
    }

    @Test
    void aNewProjectBuildsAndThenBuildsIncrementally() throws Exception {
        assertThat(user.succeeds("partita init shop")).contains(" partita build --project-dir shop");
        assertThat(user.folder().resolve("shop/cdk.json")).content().contains("\"app\": \"partita cdk-app\"");
        user.succeeds("partita up");
        try {
            assertThat(user.succeeds("partita build --project-dir shop")).doesNotContain("Warning");
            user.succeeds("echo 11,melon,2,900,paid,2026-01-06 >>shop/seeds/raw_orders.csv");

            assertThat(user.succeeds("partita build --project-dir shop --json"))
                    .containsPattern("\"partitionsCreated\" : 1,\\s+\"partitionsReplaced\" : 3,");
            assertThat(user.succeeds("partita sql 'select sum(orders), sum(revenue_cents) from shop.daily_sales'"))
                    .containsPattern("\\b10 +6520\\b");
            assertThat(user.succeeds("partita benchmark --only lambda"))
                    .containsPattern("First event +\\| +\\d+\\.\\d\\d s \\| +\\d+\\.\\d\\d s")
                    .containsPattern("package is \\d+\\.\\d MB zipped");
        } finally {
            user.succeeds("partita down");
        }
        assertThat(folder.resolve("cache")).isDirectoryRecursivelyContaining("glob:**/run.jsa");
    }

    @Test
    void aNewProjectSynthesizesEvenIfPartitaIsNotOnThePath() throws Exception {
        stranger.with("XDG_CACHE_HOME", "/dev/null/none").succeeds("\"$INSTALLED/bin/partita\" init '2 Sales!'");

        Assembly assembly = Assembly.synthesize(stranger.cd("2 Sales!"), "partita-project-2-sales");

        assertThat(assembly.resources("AWS::StepFunctions::StateMachine")).hasSize(2);
        assertThat(assembly.resources("AWS::Scheduler::Schedule")).isEmpty();
        assertThat(assembly.template().toString()).contains("database/project_2_sales");
        assertThat(assembly.functionCode())
                .singleElement()
                .satisfies(code -> assertThat(Files.mismatch(code, installed.resolve("lib/partita-lambda.jar")))
                        .isEqualTo(-1));
    }

    @Test
    void everyClassPathStaysInsideIt() throws IOException {
        for (String program : List.of("cli", "local", "infra")) {
            assertThat(Files.readString(installed.resolve("lib/" + program + ".classpath"))
                            .split(":"))
                    .contains("partita-" + program + "-" + VERSION + ".jar")
                    .allMatch(jar -> !jar.contains("/") && Files.isRegularFile(installed.resolve("lib/" + jar)));
        }
    }

    @Test
    void itCarriesTheManualTheExamplesAndTheLicences() throws Exception {
        assertThat(user.succeeds("partita --version")).isEqualTo("Partita " + VERSION + "\n");
        assertThat(List.of("LICENSE", "docs/getting-started.md", "examples/purchases/dbt_project.yml"))
                .allMatch(file -> Files.isRegularFile(installed.resolve(file)));
        // Trino inherits its licence from a parent POM, and Log4j is only inside the Lambda package.
        assertThat(installed.resolve("THIRD-PARTY.txt"))
                .content()
                .containsPattern("io.trino:trino-main:\\d+\\s+Apache")
                .containsPattern("log4j-core:[\\d.]+\\s+Apache")
                .containsPattern("aws-cdk-lib:[\\d.]+\\s+Apache");
    }

    @Test
    void misuseIsExplained() throws Exception {
        assertRefused("cp \"$INSTALLED/bin/partita\" copy && ./copy --version", "link to bin/partita");
        assertRefused("partita cdk-app", "npx aws-cdk deploy");
        assertRefused("partita benchmark --only lambda --rows 5000", "--rows has no effect");
    }

    private static void assertRefused(String command, String message) throws Exception {
        Shell.Ended ended = user.run(command);
        assertThat(ended.output()).contains(message);
        assertThat(ended.status()).isEqualTo(2);
    }
}
