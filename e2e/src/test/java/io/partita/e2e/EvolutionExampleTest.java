package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EvolutionExampleTest {
    @Test
    void onlyTheStepsThatWriteRowsAddDataFiles() {
        assertThat(EvolutionExample.run(9_500))
                .filteredOn(step -> step.dataFilesAdded() > 0)
                .extracting(EvolutionExample.Measured::step)
                .containsExactly("create", "update");
    }
}
