package io.partita.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.cli.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void theDemoShowsItsFiguresByQuerying() {
        System.setProperty(
                "partita.root", Path.of("..").toAbsolutePath().normalize().toString());
        StringWriter output = new StringWriter();

        int status = Cli.run(List.of("demo"), TestStack.ENVIRONMENT, new PrintWriter(output), new PrintWriter(output));

        assertThat(status).as(output.toString()).isZero();
        assertThat(output.toString()).contains("batch 2 of 2");
        String counts = Stream.of(
                        "sales_unpartitioned", "sales_insert_overwrite", "sales_append", "calendar_100", "calendar_101")
                .map(table -> "(select count(*) from " + table + ")")
                .collect(joining(", ", "select ", ""));
        assertThat(TestStack.sql(counts, "partita_demo")).containsExactly("20 20 20 100 101");
    }

    @Test
    void theReadmeShowsAModelThatTheDemoRuns() throws IOException {
        assertThat(Files.readString(Path.of("../README.md")))
                .contains(Files.readString(Path.of("../examples/purchases/models/sales_insert_overwrite.sql")));
    }
}
