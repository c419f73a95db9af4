package io.partita.reuse;

import io.partita.base.TableName;
import io.partita.version.Version;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a node's result follows from.
 *
 * @param code a digest of its parsed SQL, or of a seed's file
 * @param settings a digest of its config
 * @param columns a digest of the columns of the tables whose rows it does not read, as a view does not
 * @param day set if it reads {@code current_date}
 * @param inputs the tables that it reads, and the views through which it does
 */
public record Recipe(
        String code,
        String settings,
        String columns,
        @Nullable LocalDate day,
        List<Input> inputs) {
    public record Input(TableName table, Version version) {}

    /** What differs from an earlier one, apart from the inputs. */
    Optional<String> changeSince(Recipe earlier) {
        if (!code.equals(earlier.code)) {
            return Optional.of("its code has changed");
        }
        if (!settings.equals(earlier.settings)) {
            return Optional.of("its settings have changed");
        }
        if (!columns.equals(earlier.columns)) {
            return Optional.of("the columns of its inputs have changed");
        }
        return Optional.of("it reads current_date, which has changed").filter(_ -> !Objects.equals(day, earlier.day));
    }

    boolean reads(TableName table) {
        return inputs.stream().anyMatch(input -> input.table.equals(table));
    }

    Version versionOf(TableName table) {
        return inputs.stream()
                .filter(input -> input.table.equals(table))
                .map(Input::version)
                .findFirst()
                .orElse(Version.UNKNOWN);
    }

    Recipe with(Function<Input, Version> versions) {
        return new Recipe(
                code,
                settings,
                columns,
                day,
                inputs.stream()
                        .map(input -> new Input(input.table, versions.apply(input)))
                        .toList());
    }
}
