package io.partita.hive;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.lineage.Difference;
import io.partita.project.Storage;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.version.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectedFilesTest {
    private static final S3Path ROOT = new S3Path("lake", "t");
    private static final String DAYS = "a.type=date;a.format=yyyy/MM/dd;a.range=";

    private final List<String> files = new ArrayList<>();
    private Instant now = Instant.parse("2024-03-10T12:30:00Z");
    private TableDefinition table;

    @Test
    void aNewFileChangesItsPartitionAndAMarkerNothing() {
        project("${a}", DAYS + "2024/01/01,NOW", "2024/02/01/x", "2024/02/02/x");

        assertThat(after(Duration.ofDays(3), "2024/02/01/_SUCCESS").isNone()).isTrue();
        assertThat(after(Duration.ofDays(3), "2024/02/02/more/y").partitions()).containsExactly(List.of("2024/02/02"));
    }

    @Test
    void aPartitionHasChangedOnTheDaysAroundItsEnteringOrLeavingTheRange() {
        project("${a}", DAYS + "NOW-9DAYS,NOW", "2024/02/01/x", "2024/03/01/x", "2024/03/07/x", "2024/03/11/x");

        assertThat(after(Duration.ofHours(1)).isNone()).isTrue();
        for (int day = 11; day <= 12; day++) {
            assertThat(after(Duration.ofDays(1)).partitions())
                    .containsExactlyInAnyOrder(List.of("2024/03/01"), List.of("2024/03/11"));
        }
        assertThat(after(Duration.ofDays(1)).isNone()).isTrue();
        assertThat(after(Duration.ofDays(6)).partitions()).contains(List.of("2024/03/07"));
    }

    @Test
    void theRecentHoursHaveAlwaysChanged() {
        project(
                "${a}",
                "a.type=date;a.format=yyyy/MM/dd/HH;a.interval.unit=HOURS;a.range=2024/01/01/00,NOW",
                "2024/03/08/23/x",
                "2024/03/10/12/x");

        assertThat(after(Duration.ofSeconds(1)).partitions()).containsExactly(List.of("2024/03/10/12"));
    }

    @Test
    void aFileOfNoKnownPartitionMayBelongToAnyAndComeIntoRangeOnAnyDay() {
        project("${a}", DAYS + "2024/01/01,NOW", "2024/02/01/x");

        assertThat(after(Duration.ZERO, "stray").isWhole()).isTrue();
        assertThat(after(Duration.ofHours(1), "2024/02/02/x").partitions()).containsExactly(List.of("2024/02/02"));
        assertThat(after(Duration.ofDays(1)).isWhole()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${a}      | a.type=injected                                         | x/y/file
            ${a}      | a.type=enum;a.values=x,x/y                              | x/y/file
            ${a}-${b} | a.type=enum;a.values=x,x-y;b.type=enum;b.values=y-z,z   | x-y-z/file
            """)
    void aFileThatTwoPartitionsMayReadChangesTheWholeTable(String template, String settings, String file) {
        project(template, settings);

        assertThat(after(Duration.ZERO, file).isWhole()).isTrue();
        assertThat(after(Duration.ofDays(1)).isNone()).isTrue();
    }

    private void project(String template, String settings, String... present) {
        Map<String, String> all = new HashMap<>(
                Map.of(ProjectionSettings.ENABLED, "true", ProjectionSettings.TEMPLATE, ROOT.folderUri() + template));
        Splitter.on(';')
                .withKeyValueSeparator('=')
                .split(settings)
                .forEach((key, value) -> all.put("projection." + key, value));
        table = TableDefinition.external(
                ROOT,
                Formats.layout(Storage.DEFAULT, List.of(new Column("v", "int"))),
                Stream.of("a", "b")
                        .filter(template::contains)
                        .map(key -> new Column(key, "string"))
                        .toList(),
                all);
        files.addAll(List.of(present));
    }

    private Difference after(Duration time, String... added) {
        Version before = look().version();
        now = now.plus(time);
        files.addAll(List.of(added));
        return look().since(before);
    }

    private SeenHive look() {
        return new ProjectedFiles(table, ROOT, now)
                .look(
                        "shape",
                        files.stream().map(file -> new ObjectStore.Listed(ROOT.resolve(file), 1, now, "")),
                        file -> file.path().hashCode());
    }
}
