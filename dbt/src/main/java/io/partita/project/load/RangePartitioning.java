package io.partita.project.load;

import com.google.common.primitives.Longs;
import io.partita.base.Column;
import io.partita.ingest.Field;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import java.util.Optional;
import java.util.function.Function;

/** Partitions by ranges of an integer, each named for its start. Values outside them share the partition of nulls. */
public record RangePartitioning(String field, long start, long end, long interval) implements PartitionRule {
    static RangePartitioning of(Settings section) {
        Options.allowOnly(section, "field range");
        Settings range = Options.section(section, "range");
        Options.allowOnly(range, "start end interval");
        Function<String, Long> bound = key ->
                Options.longNumber(range, key).orElseThrow(() -> range.error("'" + key + "' is missing. Add it"));
        RangePartitioning ranges = new RangePartitioning(
                Field.columnName(section.requiredText("field")),
                bound.apply("start"),
                bound.apply("end"),
                bound.apply("interval"));
        if (ranges.interval <= 0 || ranges.start >= ranges.end) {
            throw range.error("'start' must be below 'end', and 'interval' above zero");
        }
        return ranges;
    }

    @Override
    public Column column() {
        return new Column("partition_range", "bigint");
    }

    @Override
    public boolean accepts(ValueType type) {
        return type == ValueType.LONG;
    }

    @Override
    public String partitionOf(Object value) {
        long number = (Long) value;
        return number < start || number >= end
                ? NULL_PARTITION
                : Long.toString(number - Long.remainderUnsigned(number - start, interval));
    }

    @Override
    public Optional<String> partitionNamed(String decorator) {
        return Optional.ofNullable(Longs.tryParse(decorator))
                .map(this::partitionOf)
                .filter(decorator::equals);
    }

    @Override
    public String decoratorForm() {
        return "the start of a range, such as " + start;
    }
}
