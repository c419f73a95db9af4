package io.partita.project.load;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.partita.base.Column;
import io.partita.ingest.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How rows are spread over partitions. A table that needs a column for that gets one more than the files have. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({@JsonSubTypes.Type(TimePartitioning.class), @JsonSubTypes.Type(RangePartitioning.class)})
public sealed interface PartitionRule permits TimePartitioning, RangePartitioning {
    /** How Hive names the partition of rows that have no value. */
    String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** The column that decides a row's partition; null if the time of the load does. */
    @Nullable
    String field();

    Column column();

    boolean accepts(ValueType type);

    /** The partition of a value of an accepted type. */
    String partitionOf(Object value);

    /** The partition that a decorator names, if it names one. */
    Optional<String> partitionNamed(String decorator);

    /** What a decorator must look like. */
    String decoratorForm();
}
