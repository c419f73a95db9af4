package io.partita.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.catalog.OfflineSwitch;
import io.partita.project.Docs;
import io.partita.project.Storage;
import io.partita.spi.Extras;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InheritanceTest {
    private static final Extras OWNED = new Extras("{\"owner\":\"sales\"}", Map.of("v", Map.of("pii", "yes")));

    private static TableDefinition builtBy(String run) {
        return Definitions.builtBy(
                TableDefinition.external(
                        S3Path.parse("s3://b/m/" + run),
                        Formats.layout(Storage.DEFAULT, List.of(new Column("v", "int"))),
                        List.of(),
                        Map.of()),
                run);
    }

    private static TableDefinition annotated(TableDefinition table) {
        return table.withParameter("team", "sales")
                .withDescription("Orders")
                .withColumns(List.of(new Column("v", "int", "the value")), List.of())
                .withExtras(OWNED);
    }

    @Test
    void aRebuildKeepsWhatOthersHaveAdded() {
        assertThat(Inheritance.rebuilt(OfflineSwitch.taken(annotated(builtBy("a"))), builtBy("b"), Docs.NONE))
                .isEqualTo(annotated(builtBy("b")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "skip.header.line.count",
                "table_type",
                "metadata_location",
                "avro.schema.literal",
                "numRows",
                "field.delim",
                "spark.sql.sources.schema",
                "presto_view",
                "orc.compress"
            })
    void butNotWhatDescribedTheOldFiles(String parameter) {
        assertThat(Inheritance.rebuilt(builtBy("a").withParameter(parameter, "1"), builtBy("b"), Docs.NONE))
                .isEqualTo(builtBy("b"));
    }

    @Test
    void norDocsThatTheModelNoLongerHas() {
        TableDefinition documented = Definitions.documented(builtBy("a"), new Docs("Old", Map.of("v", "old")));

        assertThat(Inheritance.rebuilt(documented, builtBy("b"), Docs.NONE)).isEqualTo(builtBy("b"));
    }

    @Test
    void whatOthersChangeAfterThePlanIsWrittenStaysBothWays() {
        TableDefinition before = builtBy("a").withParameter("removed since", "1");
        TableDefinition after = Inheritance.rebuilt(before, builtBy("b"), Docs.NONE);

        assertThat(Inheritance.rebased(before, after, annotated(builtBy("a")))).isEqualTo(annotated(builtBy("b")));
        assertThat(Inheritance.rebased(after, before, annotated(builtBy("b")).withParameter("numRows", "3")))
                .isEqualTo(annotated(builtBy("a")));
    }

    @Test
    void aPartitionWithNewFilesKeepsAllButTheirFigures() {
        Partition old = new Partition(
                List.of("1"), "s3://b/old", builtBy("a").layout(), Map.of("numRows", "3", "checked", "yes"), OWNED);

        assertThat(Inheritance.rewritten(old, "s3://b/new", old.layout()))
                .isEqualTo(new Partition(List.of("1"), "s3://b/new", old.layout(), Map.of("checked", "yes"), OWNED));
    }
}
