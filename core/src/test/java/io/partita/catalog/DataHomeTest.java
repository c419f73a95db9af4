package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.project.DataNaming;
import io.partita.project.Placement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataHomeTest {
    private static DataHome home(DataNaming naming) {
        return new DataHome(
                new TableName("db", "m"), new Placement(null, S3Path.parse("s3://b/data"), naming, null), "stack");
    }

    @ParameterizedTest
    @CsvSource({
        "data/db/m, true",
        "data/m/anything, true",
        "data/0b9c1f3e-7a52-4c11-9d3e-5f6a7b8c9d0e, true",
        "data, false",
        "data/db, false",
        "data/db/m2, false",
        "data/raw/m, false",
        "raw/m, false"
    })
    void aLocationIsTheModelsIfDbtWouldHaveChosenIt(String key, boolean owned) {
        assertThat(DataNaming.values()).allMatch(naming -> home(naming).owns(new S3Path("b", key)) == owned);
    }

    @Test
    void withoutADataDirectoryTheStacksBucketIsUsed() {
        assertThat(new DataHome(new TableName("db", "m"), Placement.DEFAULT, "stack").home())
                .hasToString("s3://stack/data/db/m");
    }

    @Test
    void aLocationThatMovesAgainGetsNoDeeperAndStaysTheModels() {
        S3Path byDbt = S3Path.parse("s3://b/data/0b9c1f3e-7a52-4c11-9d3e-5f6a7b8c9d0e");
        S3Path once = DataHome.moved(byDbt, "20261201_030000_0123456789");
        S3Path twice = DataHome.moved(once, "20261202_030000_abcdef0123");

        assertThat(twice).isNotEqualTo(once).extracting(S3Path::parent).isEqualTo(byDbt);
        assertThat(home(DataNaming.UNIQUE).owns(twice)).isTrue();
    }
}
