package io.partita.report;

import static io.partita.api.NodeReport.Status.SUCCESS;
import static io.partita.report.Samples.days;
import static io.partita.report.Samples.detail;
import static io.partita.report.Samples.failedQuery;
import static io.partita.report.Samples.model;
import static io.partita.report.Samples.page;
import static io.partita.report.Samples.partition;
import static io.partita.report.Samples.task;
import static io.partita.report.TouchedPartition.Change.CREATED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page, as Chromium shows it. */
class ReportPageTest {
    private static final String ELEMENTS =
            "[...document.querySelectorAll('*')].map(e => e.localName + ' ' + e.getAttributeNames())";
    private static final String OVERFLOWS =
            "document.documentElement.scrollWidth > document.documentElement.clientWidth";

    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stop() {
        browser.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "</title></pre></svg></script><script>document.title='x'</script>",
                "</style><img src=x onerror=alert(1)><!-- &lt;b&gt; {} $1 %s",
                "\" onfocus=\"alert(1)\" ' autofocus x=' ]]>"
            })
    void markupInAnyTextStaysText(String hostile) throws IOException {
        browser.show(withEverywhere("plain"));
        Object plainElements = browser.evaluate(ELEMENTS);

        browser.show(withEverywhere(hostile));

        assertThat(browser.evaluate(ELEMENTS)).isEqualTo(plainElements);
        assertThat(browser.console()).isEmpty();
        for (String place : List.of(
                "head title",
                "header code",
                ".failure h3",
                ".message",
                ".sql mark",
                ".box title",
                ".label",
                ".chips code",
                ".cells g title",
                "tbody th",
                "tbody small",
                ".warnings li")) {
            assertThat(browser.texts(place)).as(place).anyMatch(text -> text.contains(hostile));
        }
    }

    @Test
    void controlAndDirectionCharactersAreSpelledOut() throws IOException {
        String hostile = "a" + (char) 0x202e + "b" + (char) 0 + (char) 0x1b + (char) 0x2066 + (char) 0xd800 + " 日本 😀";
        browser.show(withEverywhere(hostile));

        assertThat(browser.find(".failure h3").getText()).isEqualTo("a\\u202Eb\\u0000\\u001B\\u2066\\uD800 日本 😀");
        assertThat(browser.texts("body").getFirst()).doesNotContainPattern("[\\u202e\\u2066\\x00\\x1b]");
    }

    @Test
    void veryLongTextNeitherSwellsNorWidensThePage() throws IOException {
        String html = withEverywhere("W".repeat(200_000));
        browser.show(html);

        assertThat(html).hasSizeLessThan(50_000);
        assertThat(browser.evaluate(OVERFLOWS)).isEqualTo(false);
    }

    @Test
    void thePolicyStopsWhatEscapingMightMiss() throws IOException {
        browser.show(withEverywhere("plain")
                .replace("<main>", "<main><script>document.title='ran'</script><img src='dot.png'>"));

        assertThat(browser.evaluate("document.title")).isNotEqualTo("ran");
        assertThat(browser.console())
                .filteredOn(message -> message.contains("Content Security Policy"))
                .hasSize(2);
    }

    @Test
    void theFailingLineIsMarkedAndTheWholeStatementIsAClickAway() throws IOException {
        String sql = IntStream.rangeClosed(1, 60).mapToObj(n -> "part " + n).collect(joining("\n"));
        TaskView failed = task(model("m", 1).failed(failedQuery("COLUMN_NOT_FOUND: line 41:3: no")), null);
        browser.show(page("r", List.of(failed), List.of(), sql));

        assertThat(browser.find(".sql mark").getText()).isEqualTo("part 41");
        assertThat(browser.find("#errors").getText()).contains("part 35").doesNotContain("part 60");
        browser.find("#errors summary").click();
        assertThat(browser.find("#errors").getText()).contains("part 1\n", "part 60");
    }

    @ParameterizedTest
    @ValueSource(strings = {"light", "dark"})
    void textHasTheContrastThatWcagAsksFor(String scheme) throws IOException {
        browser.prefer(scheme);
        browser.show(withEverywhere("plain"));

        assertThat(luminance("body", "backgroundColor") > 0.5).isEqualTo(scheme.equals("light"));
        for (List<String> pair : List.of(
                List.of("h1", "body"),
                List.of("footer", "body"),
                List.of(".verdict", ".verdict"),
                List.of(".sql mark", ".sql mark"),
                List.of(".status.success", "section"),
                List.of(".status.error", "section"),
                List.of("tbody small", "section"))) {
            double ink = luminance(pair.getFirst(), "color") + 0.05;
            double paper = luminance(pair.getLast(), "backgroundColor") + 0.05;
            assertThat(Math.max(ink / paper, paper / ink)).as(pair.toString()).isGreaterThan(4.5);
        }
    }

    @Test
    void aThousandModelsMakeAPageOfBoundedSizeThatLeadsToTheFailure() throws IOException {
        TaskDetail small = detail(3, days("2023-01-01", 1400, CREATED));
        List<TaskView> tasks = new ArrayList<>();
        tasks.add(task(model("wide", 2000).ended(SUCCESS), detail(2000, days("1950-01-01", 36_500, CREATED))));
        IntStream.range(1, 998).forEach(n -> tasks.add(task(model("m" + n, 3).ended(SUCCESS), small, n / 2)));
        tasks.add(task(model("broken", 3).failed(ErrorCode.INVALID_INPUT, "no"), small, 500));
        tasks.add(task(model("after", 0).skipped("it needs broken"), null, 998));
        String html = page("r", tasks, List.of(), "");
        browser.show(html);

        assertThat(html).hasSizeLessThan(4_000_000);
        assertThat(browser.texts(".mosaic span")).hasSize(1000);
        assertThat(browser.texts(".box .name")).containsExactly("m500", "broken", "after");
        assertThat(browser.texts(".timeline .label")).contains("wide", "broken");
        assertThat(browser.texts("#timeline g title"))
                .hasSizeLessThanOrEqualTo(4000)
                .anyMatch(title -> title.contains("batch 2000"));
        assertThat(browser.find("tbody th").getText()).startsWith("broken");
        assertThat(browser.evaluate(OVERFLOWS)).isEqualTo(false);
    }

    private static String withEverywhere(String text) {
        List<TouchedPartition> many = new ArrayList<>(List.of(partition(text, CREATED)));
        IntStream.range(0, 30).forEach(n -> many.add(partition("" + n, CREATED)));
        return page(
                Markup.clip(text, 80),
                List.of(
                        task(model(text, 1).message(text).ended(SUCCESS), detail(1, List.of(partition(text, CREATED)))),
                        task(
                                model(text, 1).warnings(List.of(text)).failed(failedQuery("line 2:1: " + text)),
                                detail(1, many),
                                0)),
                List.of(text),
                "select\n" + text);
    }

    private static double luminance(String selector, String property) {
        Object colour =
                browser.evaluate("getComputedStyle(document.querySelector('%s')).%s".formatted(selector, property));
        String[] channels = colour.toString().replaceAll("[^\\d,]", "").split(",", -1);
        double[] weights = {0.2126, 0.7152, 0.0722};
        return IntStream.range(0, 3)
                .mapToDouble(channel -> {
                    double level = Integer.parseInt(channels[channel]) / 255.0;
                    return weights[channel]
                            * (level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, 2.4));
                })
                .sum();
    }
}
