package io.partita.projection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionTest {
    private static final TableName TABLE = new TableName("db", "m");
    private static final S3Path ROOT = S3Path.parse("s3://b/root");
    private static final Instant NOW = Instant.parse("2024-03-10T12:30:00Z");

    /** Settings are like "type=integer;range=1,9", with "template" for the table's. */
    private static Projection of(String type, String settings) {
        Map<String, String> all = new HashMap<>(Map.of("projection.enabled", "true"));
        Splitter.on(';')
                .withKeyValueSeparator(Splitter.on('=').limit(2))
                .split(settings)
                .forEach((key, value) ->
                        all.put(key.equals("template") ? ProjectionSettings.TEMPLATE : "projection.k." + key, value));
        return Projection.of(TABLE, new ProjectionSettings(all), List.of(new Column("k", type)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int       | type=integer;range=1,12;digits=2                                           | 3                   | k=03
            string    | type= Integer ;range=01, 12;digits=2                                       | 03                  | k=03
            bigint    | type=integer;range=-10,10;interval=5;template=s3://x/y/n${k}/part/         | -5                  | n-5/part
            string    | type=enum;values=a,b c,d/e                                                 | d/e                 | k=d%2Fe
            string    | type=enum;values=a,b c,d/e;template=s3://x/${k}                            | d/e                 | d/e
            int       | type=enum;values=01,02                                                     | 2                   | k=02
            string    | type=injected                                                              | 50% $1              | k=50%25 $1
            date      | type=date;format=yyyy/MM/dd;range=2024/01/01,NOW;template=s3://x/y/${k}/   | 2024-03-10          | 2024/03/10
            string    | type=date;format=yyyy-MM;range=NOW-3YEARS,NOW+1MONTH                       | 2024-04             | k=2024-04
            int       | type=date;format=yyyyMMdd;range=20240101,20240301;interval=7               | 20240115            | k=20240115
            int       | type=date;format=yyyy;range=2020,NOW;interval.unit=years                   | 2024                | k=2024
            timestamp | type=date;format=yyyy-MM-dd'T'HH;range=2024-01-01T00,NOW;interval.unit=HOURS | 2024-03-10 12:00:00 | k=2024-03-10T12
            """)
    void aValueHasAFolderFromWhichItIsReadBack(String type, String settings, String value, String folder) {
        Projection projection = of(type, settings);
        S3Path file = ROOT.resolve(folder).resolve("file");

        assertThat(projection.miss(List.of(value), NOW)).isEmpty();
        assertThat(projection.folder(ROOT, List.of(value))).isEqualTo(file.parent());
        assertThat(projection.valuesOf(ROOT, new ObjectStore.Listed(file, 1, NOW, "")))
                .contains(List.of(value));
        assertThat(projection.valuesOf(
                        ROOT, new ObjectStore.Listed(file.parent().resolve("_SUCCESS"), 1, NOW, "")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int       | type=integer;range=1,9                                  | 10                         | outside the range | false
            int       | type=integer;range=1,9;interval=2                       | 4                          | between two steps | false
            string    | type=integer;range=1,12;digits=2                        | 3                          | digits=2          | false
            string    | type=enum;values=a, b                                   | b                          | spaces count      | false
            string    | type=injected                                           | __HIVE_DEFAULT_PARTITION__ | NULL or empty     | false
            string    | type=injected;template=s3://x/${k}/                     | ../other                   | name a folder     | false
            string    | type=date;format=yyyy/MM/dd;range=2024/01/01,NOW        | 2024-01-02                 | fit the format    | false
            string    | type=date;format=yyyy-MM-dd;range=2024-01-01,NOW        | 2024-02-30                 | fit the format    | false
            date      | type=date;format=yyyy-MM;range=2024-01,NOW              | 2024-02-15                 | fit the format    | false
            date      | type=date;format=yyyy-MM-dd;range=2024-01-01,NOW        | 2023-12-31                 | outside the range | false
            date      | type=date;format=yyyy-MM-dd;range=2024-01-01,NOW;interval=7 | 2024-01-09             | between two steps | false
            date      | type=date;format=yyyy-MM-dd;range=2024-01-01,NOW        | 2024-03-11                 | outside the range | true
            date      | type=date;format=yyyy-MM-dd;range=NOW - 3 DAYS,NOW      | 2024-03-06                 | outside the range | true
            """)
    void aValueThatWouldNotBeShownIsFound(String type, String settings, String value, String why, boolean byTheClock) {
        ProjectedKey.Miss miss = of(type, settings).miss(List.of(value), NOW).orElseThrow();

        assertThat(miss.why()).contains(why);
        assertThat(miss.byTheClock()).isEqualTo(byTheClock);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            range=1,9                                          | projection.k.type is missing
            type=number                                        | enum, integer, date or injected
            type=integer;range=1-9                             | comma between them
            type=date;format=yyyy-MM-dd;range=20240101,NOW     | in the format yyyy-MM-dd
            type=date;format=yyyy-MM-dd-HH;range=NOW-1DAY,NOW  | projection.k.interval.unit
            type=injected;template=s3://x/${key}/              | for each of [k]
            """)
    void wrongSettingsAreNamed(String settings, String why) {
        assertThatThrownBy(() -> of("string", settings))
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll("db.m", why);
    }

    @Test
    void onePartitionMayNotHoldAnother() {
        Projection projection = of("string", "type=injected;template=s3://x/${k}/");

        FileTree.requireApart(TABLE, projection, ROOT, List.of(List.of("a/b"), List.of("a/c"), List.of("ab")));
        assertThatThrownBy(() -> FileTree.requireApart(TABLE, projection, ROOT, List.of(List.of("a/b"), List.of("a"))))
                .hasMessageContaining("[a/b]");
    }

    @Test
    void aStatementIsSplitIntoItsProjectionAndTheRest() {
        assertThat(ProjectionStatement.parse("""
                ALTER TABLE `Db`.M SET TBLPROPERTIES ( -- why
                  "Projection.k.format" = 'yyyy''T''HH', 'team' = 'a''b', 'storage.location.template'="s3://B/${k}/")""", "other"))
                .contains(new ProjectionStatement(
                        TABLE,
                        Map.of("projection.k.format", "yyyy'T'HH", "storage.location.template", "s3://B/${k}/"),
                        Optional.of("ALTER TABLE `Db`.M SET TBLPROPERTIES ('team' = 'a''b')")));
        assertThat(ProjectionStatement.parse("alter table m set tblproperties ('team' = 'a')", "db"))
                .isEmpty();
    }
}
