package io.partita.hive;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.Digests;
import io.partita.base.S3Path;
import io.partita.projection.Projection;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes the version of a projected table from its files, whose folders name their partitions. */
record ProjectedFiles(TableDefinition table, S3Path root, Instant now) {
    private static final Pattern WITHIN_THE_DAY = Pattern.compile("(?i)hour|minute|second|milli");

    /** Nothing rests on just when Athena takes a partition to enter or leave a range, so long as it is within this. */
    private static final Duration MARGIN = Duration.ofDays(1);

    SeenHive look(String shape, Stream<ObjectStore.Listed> files, ToLongFunction<ObjectStore.Listed> hash) {
        Optional<Projection> projection = Projection.working(table).filter(Projection::keepsFilesApart);
        Map<List<String>, Long> sums = new HashMap<>();
        files.filter(file -> file.isReadBelow(file.path().parent()))
                .forEach(file -> sums.merge(
                        projection.flatMap(known -> known.valuesOf(root, file)).orElse(SeenHive.UNPLACED),
                        hash.applyAsLong(file),
                        Long::sum));
        String time = timeOfRanges();
        return SeenHive.partitioned(
                table,
                shape,
                Maps.toMap(
                        sums.keySet(),
                        values -> Digests.of(
                                String.valueOf(sums.get(values)),
                                projection
                                        .filter(_ -> !time.isEmpty() && !values.equals(SeenHive.UNPLACED))
                                        .flatMap(known -> steadilyShown(known, values))
                                        .map(String::valueOf)
                                        .orElse(time))),
                Sets.difference(sums.keySet(), Set.of(SeenHive.UNPLACED)));
    }

    /** Empty for a partition that is about to enter or leave its range, or has just done so. */
    private Optional<Boolean> steadilyShown(Projection projection, List<String> values) {
        return Optional.of(projection.shows(values, now))
                .filter(shown -> Stream.of(now.minus(MARGIN), now.plus(MARGIN))
                        .allMatch(time -> projection.shows(values, time) == shown));
    }

    /** The time, as closely as the ranges that follow NOW depend on it. No text if there are none. */
    private String timeOfRanges() {
        Map<String, String> settings = ProjectionSettings.of(table).values();
        String time = "";
        for (Map.Entry<String, String> range : settings.entrySet()) {
            if (range.getKey().endsWith(".range") && range.getValue().matches("(?is).*NOW.*")) {
                String key = range.getKey().replaceFirst("range$", "");
                if (!settings.getOrDefault(key + "format", "").matches("[yuMd\\W_]*")
                        || WITHIN_THE_DAY
                                .matcher(range.getValue() + settings.get(key + "interval.unit"))
                                .find()) {
                    return now.toString();
                }
                time = now.truncatedTo(ChronoUnit.DAYS).toString();
            }
        }
        return time;
    }
}
