package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Sequences;
import io.partita.template.value.TemplateObject;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code range()} gives. */
record Range(long start, long stop, long step) implements TemplateObject {
    static Range create(Arguments arguments) {
        Arguments.Bound given = arguments.positional().size() == 1
                ? arguments.bind("range", "stop")
                : arguments.bind("range", "start", "stop", "step");
        Range range = new Range(
                given.has("start") ? given.integer("start") : 0,
                given.integer("stop"),
                given.has("step") ? given.integer("step") : 1);
        if (range.step == 0) {
            throw new PartitaException("the step of range() cannot be zero");
        }
        if (((double) range.stop - (double) range.start) / (double) range.step > Limits.MAX_RANGE) {
            throw Limits.exceeded("the range has", Limits.MAX_RANGE, "elements");
        }
        return range;
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "start" -> start;
            case "stop" -> stop;
            case "step" -> step;
            default -> ListMethods.READING.bind(elements(), name);
        };
    }

    @Override
    public @Nullable Object item(@Nullable Object key) {
        return Sequences.at(elements(), key);
    }

    @Override
    public String typeName() {
        return "range";
    }

    @Override
    public String str() {
        return "range(" + start + ", " + stop + (step == 1 ? "" : ", " + step) + ")";
    }

    @Override
    public List<@Nullable Object> elements() {
        int size = (step > 0) == (stop > start) ? Math.clamp(Math.ceilDiv(stop - start, step), 0, Limits.MAX_RANGE) : 0;
        return new AbstractList<@Nullable Object>() {
            @Override
            public Object get(int index) {
                return start + index * step;
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
