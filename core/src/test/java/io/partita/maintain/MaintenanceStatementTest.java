package io.partita.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaintenanceStatementTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "vacuum \"awsdatacatalog\".\"my-db\".\"t\"",
                "VACUUM AwsDataCatalog.my-db.T",
                "vacuum `my-db`.`t`",
                "-- weekly\n  Vacuum\n  \"my-db\" . t-- done",
                "/* a */ vacuum /* b */ my-db.\"t\" /* c */"
            })
    void everySpellingNamesTheTableAloneWithinItsDatabase(String sql) {
        MaintenanceStatement statement = MaintenanceStatement.parse(sql, "home").orElseThrow();

        assertThat(statement.table()).isEqualTo(new TableName("my-db", "t"));
        assertThat(statement.sql()).isEqualTo("VACUUM t");
    }

    @Test
    void aConditionLosesTheQuotesOfItsNamesButKeepsItsTexts() {
        MaintenanceStatement statement = MaintenanceStatement.parse(
                        "optimize \"_t\" rewrite data using bin_pack where \"k\" = 'a \"b\" $1'", "home")
                .orElseThrow();

        assertThat(statement.table()).isEqualTo(new TableName("home", "_t"));
        assertThat(statement.sql()).isEqualTo("OPTIMIZE `_t` rewrite data using bin_pack where k = 'a \"b\" $1'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"select 'vacuum t'", "-- vacuum t\nselect 1", "vacuum", "vacuumed t", "vacuum other.db.t"})
    void anythingElseIsLeftToAthena(String sql) {
        assertThat(MaintenanceStatement.parse(sql, "home")).isEmpty();
    }
}
