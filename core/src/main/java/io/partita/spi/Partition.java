package io.partita.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A partition in Glue. Values and location are carried as Glue has them, never rebuilt from each other. */
public record Partition(
        List<String> values,
        String location,
        Layout layout,
        Map<String, String> parameters,
        @Nullable Extras extras) {

    public Partition(List<String> values, String location, Layout layout, Map<String, String> parameters) {
        this(values, location, layout, parameters, null);
    }

    public Partition withLayout(Layout next) {
        return new Partition(values, location, next, parameters, extras);
    }
}
