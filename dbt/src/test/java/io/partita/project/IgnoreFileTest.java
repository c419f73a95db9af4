package io.partita.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgnoreFileTest {
    private static final List<String> FILES = List.of(
            "models/draft_1.sql",
            "models/draft_a.sql",
            "models/old/a.sql",
            "models/old/x/a.sql",
            "models/#a.sql",
            "models/[a].sql",
            "models/a]b.sql",
            "seeds/models/a.csv");

    /** An x stands for each of the files that pathspec 1.1.1, the library that dbt uses, ignores. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            draft_[0-9].sql          | x-------
            draft_[!0-9].sql         | -x------
            draft_[^a-z].sql         | x-------
            draft_[a1-].sql          | xx------
            a[]]b.sql                | ------x-
            draft_?.sql              | xx------
            \\#a.sql                 | ----x---
            `#a.sql`                 | --------
            \\[a].sql                | -----x--
            old                      | --xx----
            old/                     | --xx----
            a.sql/                   | --------
            /old                     | --------
            /models                  | xxxxxxx-
            models/                  | xxxxxxxx
            models/*.sql             | xx--xxx-
            models/*/a.sql           | --x-----
            models/**/a.sql          | --xx----
            **/x                     | ---x----
            **/old/**                | --xx----
            models/old/a.sql/**      | --------
            mod**.sql                | --------
            old/a.sql                | --------
            old/;!a.sql              | --------
            *;!*/;draft*             | xx------
            models/**;!models/old/x  | xxx-xxx-
            *.SQL                    | --------
            /                        | --------
            **                       | xxxxxxxx
            """)
    void ignoresWhatDbtIgnores(String lines, String expected) {
        IgnoreFile ignored = new IgnoreFile(lines.replace(";", "  \r\n"));

        assertThat(FILES.stream().map(file -> ignored.covers(file) ? "x" : "-").collect(joining()))
                .isEqualTo(expected);
    }

    @Test
    void manyStarsAreTriedOnceEach() {
        IgnoreFile ignored = new IgnoreFile("**/".repeat(50) + "*a".repeat(50) + "b");

        assertThat(ignored.covers("a/".repeat(50) + "a".repeat(200))).isFalse();
        assertThat(ignored.covers("a/".repeat(50) + "a".repeat(200) + "b")).isTrue();
    }
}
