package io.partita.ingest;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settles one question about a file that has two answers, such as whether the day or the month comes first. A value that
 * only one way can read proves that way. A column goes by its own proofs, and without any by those of all the others.
 * The file is read for proofs only once a value needs them.
 */
final class Notation<T> {
    interface Way<T> {
        /** Null if the text is not written in this way. */
        @Nullable
        T read(String text);

        /** What the user writes to choose it. */
        String setting();
    }

    /**
     * What is asked.
     *
     * @param setting the name of the one that chooses
     * @param other says of a value that it is written in the other way
     * @param concerns whether a field's text may prove anything
     * @param suits whether a field's type can hold a value, which decides only if nothing is proven
     */
    record Question<T>(
            List<Way<T>> ways,
            String setting,
            String other,
            BiPredicate<Field, String> concerns,
            BiPredicate<Field, T> suits) {}

    /**
     * Where proofs are looked for.
     *
     * @param section of the setting that chooses
     */
    record Evidence(List<Field> fields, @Nullable TextRecords records, Extent most, String section) {}

    /** Enough for a few slips not to decide. */
    private static final int ENOUGH_PROOFS = 200;

    private final Question<T> question;
    private final Evidence evidence;
    private final @Nullable Way<T> usual;
    private final List<@Nullable Way<T>> settled;
    private final Map<Extent, Proofs> surveys = new EnumMap<>(Extent.class);

    /**
     * Takes the ways that hold without proof.
     *
     * @param chosen by the user, for all columns
     * @param usual for a file that proves neither
     */
    Notation(Question<T> question, Evidence evidence, @Nullable Way<T> chosen, @Nullable Way<T> usual) {
        this.question = question;
        this.evidence = evidence;
        this.usual = usual;
        this.settled = new ArrayList<>(Collections.<@Nullable Way<T>>nCopies(evidence.fields.size(), chosen));
    }

    /** Null until one of the column's values has needed it. */
    @Nullable
    Way<T> wayOf(int column) {
        return settled.get(column);
    }

    void fix(int column, Way<T> way) {
        settled.set(column, way);
    }

    /** Null if neither way reads the text. */
    @Nullable
    T read(int column, String text) {
        Way<T> way = settled.get(column);
        if (way == null) {
            T first = way(0).read(text);
            T second = way(1).read(text);
            if (Objects.equals(first, second)) {
                return first;
            }
            way = settle(column, first, second);
            fix(column, way);
        }
        T value = way.read(text);
        if (value == null && question.ways().stream().anyMatch(other -> other.read(text) != null)) {
            throw new BadValue(question.other());
        }
        return value;
    }

    private Way<T> settle(int column, @Nullable T first, @Nullable T second) {
        Optional<Way<T>> own = survey(Extent.START).of(column);
        if (own.isPresent() || first == null || second == null) {
            return own.orElse(way(first == null ? 1 : 0));
        }
        Proofs all = survey(evidence.most());
        Set<Way<T>> ways = new HashSet<>();
        IntStream.range(0, evidence.fields.size())
                .forEach(other -> all.of(other).ifPresent(ways::add));
        if (ways.isEmpty()) {
            ways.addAll(usual == null ? all.suited : Set.of(usual));
        }
        if (ways.size() != 1 && all.of(column).isEmpty()) {
            throw BadValue.needingSetting(
                    "could be %s or %s, and the rest of the file does not settle it. Set %s.%s to %s for the first, or to %s for the second"
                            .formatted(
                                    first,
                                    second,
                                    evidence.section(),
                                    question.setting(),
                                    way(0).setting(),
                                    way(1).setting()));
        }
        return all.of(column).orElse(ways.iterator().next());
    }

    private Proofs survey(Extent extent) {
        return surveys.computeIfAbsent(extent, _ -> {
            Proofs proofs = new Proofs();
            if (evidence.records() instanceof TextRecords records) {
                records.scan(
                        extent,
                        evidence.fields,
                        (_, column, text) ->
                                proofs.add(column, CharMatcher.whitespace().trimFrom(text)));
            }
            return proofs;
        });
    }

    private Way<T> way(int index) {
        return question.ways().get(index);
    }

    private final class Proofs {
        private final int[][] counts = new int[evidence.fields.size()][2];
        private final Set<Way<T>> suited = new HashSet<>();

        void add(int column, String text) {
            Field field = evidence.fields.get(column);
            if (counts[column][0] + counts[column][1] < ENOUGH_PROOFS
                    && question.concerns().test(field, text)) {
                T first = way(0).read(text);
                T second = way(1).read(text);
                if ((first == null) != (second == null)) {
                    counts[column][first == null ? 1 : 0]++;
                } else if (first != null
                        && second != null
                        && question.suits().test(field, first)
                                != question.suits().test(field, second)) {
                    suited.add(way(question.suits().test(field, first) ? 0 : 1));
                }
            }
        }

        Optional<Way<T>> of(int column) {
            int[] count = counts[column];
            return count[0] + count[1] == 0 ? Optional.empty() : Optional.of(way(count[0] >= count[1] ? 0 : 1));
        }
    }
}
