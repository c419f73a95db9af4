package io.partita.project.load;

import com.google.common.collect.Lists;
import io.partita.base.PartitaException;
import io.partita.ingest.Field;
import io.partita.project.Settings;
import io.partita.project.Yaml;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A load's file, rendered and checked. */
public record LoadSpec(
        String file, Input input, ParserOptions parser, Filters filters, Output output, List<String> warnings) {
    /**
     * Checks a rendered file.
     *
     * @param time fills in the table's decorator
     * @param files gives the text of the project's other files
     */
    public static LoadSpec of(
            String file, String text, String defaultDataset, Instant time, UnaryOperator<String> files) {
        List<String> warnings = new ArrayList<>();
        Settings document =
                Options.ignoring(Yaml.parse(file, text), "exec", "files are read in parallel by Lambda", warnings::add);

        Options.allowOnly(document, "in out filters");
        Settings in = Options.section(document, "in");
        Output output = Output.of(Options.section(document, "out"), defaultDataset, time, files, warnings::add);
        Input input = Input.of(in, warnings::add);
        Settings section = Options.section(in, "parser");
        ParserOptions parser = ParserOptions.of(section, output.schema().ignoresUnknownValues());
        Filters filters = new Filters(document, text);
        if (filters.isEmpty()) {
            ParserOptions.requireDistinct(section, Lists.transform(parser.columns(), Field::name));
        } else if (!parser.columns().isEmpty()) {
            filters.applyTo(parser, parser.columns(), warnings::add);
        }
        return new LoadSpec(file, input, parser, filters, output, List.copyOf(warnings));
    }

    public LoadSpec with(Output other) {
        return new LoadSpec(file, input, parser, filters, other, warnings);
    }

    public PartitaException error(String message) {
        return new PartitaException(file + ": " + message);
    }
}
