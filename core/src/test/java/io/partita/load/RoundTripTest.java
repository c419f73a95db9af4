package io.partita.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.ingest.DateOrder;
import io.partita.ingest.DecimalMark;
import io.partita.ingest.ReadOptions;
import io.partita.project.SeedConfig;
import io.partita.seed.SeedTable;
import io.partita.spi.TableKind;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random tables, saved in random dialects and notations, come back the same as a seed and as a load. */
class RoundTripTest {
    private static final List<String> PIECES =
            List.of("a", "Z", "7", " ", ",", ";", "\t", "|", "\"", "\\n", "\n", "é", "表", "😀", "'", "#", "\0");
    private static final DateTimeFormatter SEED_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final String DECLARED = """
            skip_header_lines: 1, columns: [{name: units, type: long}, {name: price, type: double}, {name: at, type: timestamp},
            {name: paid, type: boolean}, {name: note, type: string}]""";

    record Order(long units, BigDecimal price, LocalDateTime at, boolean paid, String note) {}

    record Dialect(
            String delimiter,
            String newline,
            String charset,
            String above,
            boolean quotesAll,
            boolean emptyRows,
            boolean gzip) {
        String line(List<String> cells) {
            return cells.stream()
                    .map(cell -> quotesAll || cell.contains(delimiter) || cell.matches("(?s).*[\"\n].*")
                            ? '"' + cell.replace("\"", "\"\"") + '"'
                            : cell)
                    .collect(joining(delimiter, "", emptyRows ? "\n" + delimiter.repeat(4) + "\n" : "\n"));
        }
    }

    record Habits(char mark, String grouping, String currency, String date, String clock, boolean capitals) {
        List<String> cells(Order order) {
            String at = DateTimeFormatter.ofPattern(date + clock, Locale.US).format(order.at);
            String paid =
                    capitals ? Boolean.toString(order.paid).toUpperCase(Locale.ROOT) : Boolean.toString(order.paid);
            return List.of(
                    number(BigDecimal.valueOf(order.units)),
                    currency.replace("_", number(order.price)),
                    at,
                    paid,
                    order.note);
        }

        private String number(BigDecimal value) {
            String plain = String.format(Locale.US, "%,." + value.scale() + "f", value);
            return plain.replace(',', '_')
                    .replace('.', mark)
                    .replace("_", grouping.equals("other") ? (mark == '.' ? "," : ".") : grouping);
        }
    }

    @Provide
    Arbitrary<List<Order>> tables() {
        Arbitrary<LocalDateTime> times = Arbitraries.longs()
                .between(0, 4_000_000_000L)
                .map(second -> LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
        Arbitrary<BigDecimal> prices = Combinators.combine(
                        Arbitraries.longs().between(-9_999_999, 9_999_999),
                        Arbitraries.integers().between(1, 3))
                .as(BigDecimal::valueOf);
        Arbitrary<String> notes =
                Arbitraries.of(PIECES).list().ofMaxSize(8).map(pieces -> "x" + String.join("", pieces));
        return Combinators.combine(
                        Arbitraries.longs().between(-99_999, 9_999_999),
                        prices,
                        times,
                        Arbitraries.of(true, false),
                        notes)
                .as(Order::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(12);
    }

    @Provide
    Arbitrary<Dialect> dialects() {
        Arbitrary<Boolean> flags = Arbitraries.of(false, true);
        return Combinators.combine(
                        Arbitraries.of(",", ";", "\t", "|"),
                        Arbitraries.of("\n", "\r\n", "\r"),
                        Arbitraries.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"),
                        Arbitraries.of(
                                "", "\n", "Orders of March\n\n", "sep=_\n", "# Exported: today\nAll orders____\n"),
                        flags,
                        flags,
                        flags)
                .as(Dialect::new);
    }

    @Provide
    Arbitrary<Habits> habits() {
        return Combinators.combine(
                        Arbitraries.of('.', ','),
                        Arbitraries.of("", "other", "'", "\u00a0"),
                        Arbitraries.of("_", "$_", "_ €"),
                        Arbitraries.of(
                                "uuuu-MM-dd",
                                "uuuu/M/d",
                                "dd.MM.uuuu",
                                "d/M/uuuu",
                                "M/d/uuuu",
                                "d MMM uuuu",
                                "MMMM d, uuuu",
                                "dd-MMM-uuuu"),
                        Arbitraries.of(" HH:mm:ss", "'T'HH:mm:ss'Z'", " h:mm:ss a"),
                        Arbitraries.of(false, true))
                .as(Habits::new);
    }

    /** The last row is the one that shows the notation, so it must settle all the rows above. */
    @Property(tries = 250, seed = "1")
    void aFileWithOneReadingGivesItsTable(
            @ForAll("tables") List<Order> table, @ForAll("dialects") Dialect dialect, @ForAll("habits") Habits habits) {
        List<Order> orders = new ArrayList<>(table);
        orders.add(new Order(1, new BigDecimal("0.25"), LocalDateTime.parse("2024-11-23T10:00:00"), true, "x"));
        byte[] file = save(orders, dialect, habits);

        assertThat(asSeed(file, ReadOptions.Spelling.UNKNOWN)).isEqualTo(expected(orders));
        assertThat(asLoad(file, DECLARED)).isEqualTo(expected(orders));
        assertThat(asLoad(file, "")).isEqualTo(expected(orders));
    }

    @Property(tries = 250, seed = "2")
    void anyFileGivesItsTableOrNamesTheSettingThatDoes(
            @ForAll("tables") List<Order> orders,
            @ForAll("dialects") Dialect dialect,
            @ForAll("habits") Habits habits) {
        byte[] file = save(orders, dialect, habits);
        DateOrder order = habits.date.startsWith("M/") ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST;
        String settings = ", decimal_mark: '%s', date_order: %s".formatted(habits.mark, order);
        ReadOptions.Spelling spelling =
                new ReadOptions.Spelling(null, habits.mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA, order);

        assertThat(asSeed(file, spelling)).isEqualTo(expected(orders));
        assertThat(asLoad(file, DECLARED + settings)).isEqualTo(expected(orders));
        // Between commas, a decimal comma needs a proof or the setting.
        if (habits.mark == '.' || !dialect.delimiter.equals(",")) {
            for (Supplier<List<List<Object>>> unaided : List.<Supplier<List<List<Object>>>>of(
                    () -> asLoad(file, DECLARED), () -> asSeed(file, ReadOptions.Spelling.UNKNOWN))) {
                try {
                    assertThat(unaided.get()).isEqualTo(expected(orders));
                } catch (PartitaException refused) {
                    assertThat(refused).hasMessageFindingMatch("could be .* or .*\\.(decimal_mark|date_order) to ");
                }
            }
        }
    }

    private static byte[] save(List<Order> orders, Dialect dialect, Habits habits) {
        String header = habits.capitals ? "UNITS PRICE AT PAID NOTE" : "units price at paid note";
        String text = (dialect.charset.equals("UTF-8") && !habits.capitals ? "" : "\uFEFF")
                + dialect.above.replace("_", dialect.delimiter)
                + dialect.line(List.of(header.split(" ", -1)))
                + orders.stream().map(habits::cells).map(dialect::line).collect(joining());
        byte[] bytes = text.replace("\n", dialect.newline).getBytes(Charset.forName(dialect.charset));
        return dialect.gzip ? Reading.gzip(bytes) : bytes;
    }

    private static List<List<Object>> expected(List<Order> orders) {
        return orders.stream()
                .map(order -> List.<Object>of(
                        Long.toString(order.units),
                        Double.toString(order.price.doubleValue()),
                        order.at,
                        Boolean.toString(order.paid),
                        order.note))
                .toList();
    }

    private static List<List<Object>> asSeed(byte[] file, ReadOptions.Spelling spelling) {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        SeedTable.read("s.csv", file, new SeedConfig(null, Map.of("at", "timestamp"), spelling), TableKind.HIVE, copy);
        return rows(
                copy.toString(UTF_8).lines().map(line -> Json.read(line, JsonNode.class)),
                at -> LocalDateTime.parse(at.asText(), SEED_TIME));
    }

    private static List<List<Object>> asLoad(byte[] file, String parser) {
        return rows(
                Reading.of(parser, file, 0, null).rows().stream(),
                at -> LocalDateTime.ofInstant(Instant.ofEpochMilli(at.asLong()), ZoneOffset.UTC));
    }

    private static List<List<Object>> rows(Stream<JsonNode> copy, Function<JsonNode, LocalDateTime> time) {
        return copy.map(row -> List.<Object>of(
                        row.get("c0").asText(),
                        row.get("c1").asText(),
                        time.apply(row.get("c2")),
                        row.get("c3").asText(),
                        row.get("c4").asText()))
                .toList();
    }
}
