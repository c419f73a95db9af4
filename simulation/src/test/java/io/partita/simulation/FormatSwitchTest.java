package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.EXPIRING;
import static io.partita.sweep.Configs.ICEBERG;
import static io.partita.sweep.Configs.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.RunOption;
import io.partita.spi.TableDefinition;
import org.junit.jupiter.api.Test;

class FormatSwitchTest extends ModelTest {
    private void refresh(int n) {
        run(request(n).with(RunOption.FULL_REFRESH, true));
    }

    @Test
    void aFullRefreshSwitchesBetweenHiveAndIcebergAndMayHaveNoRows() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);

        stack.model(ICEBERG + OVERWRITE, TWO_ROWS);
        assertThat(error(2)).contains("is a Hive table", "--full-refresh");
        refresh(2);
        assertThat(rows()).containsExactly("2 2", "3 2");

        stack.model(ICEBERG + OVERWRITE, TWO_ROWS + " where false");
        refresh(3);
        run(3);
        assertThat(rows()).isEmpty();
        stack.model(ICEBERG + OVERWRITE, TWO_ROWS);
        run(4);
        run(rollback());
        assertThat(rows()).isEmpty();

        stack.model(APPEND + EXPIRING, TWO_ROWS);
        assertThat(error(5)).contains("is an Iceberg table", "--full-refresh");
        refresh(5);
        TableDefinition hive = stack.catalog().get(stack.table());
        assertThat(hive.isIceberg()).isFalse();
        assertThat(rows()).containsExactly("5 5", "6 5");
        assertThat(stack.files()).singleElement().matches(hive.folder().orElseThrow()::contains);
    }
}
